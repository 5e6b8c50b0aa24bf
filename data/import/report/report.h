/* Errors, warnings and progress from the importers and the baker. The program decides how each is
 * shown. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/import/report/warnings.h"

enum { REPORT_LINE_SIZE = 1024 };

typedef struct Report {
    Warnings *warnings;                                                    /* may be NULL */
    void (*on_progress)(void *context, const char *stage, double portion); /* may be NULL */
    void (*on_input)(void *context, const char *path);                     /* may be NULL */

    /* Gets the line that leads out of a leaking level, as in a pointfile. It may be NULL. */
    void (*on_leak)(void *context, const Point *points, int count);
    void *context;
    char error[REPORT_LINE_SIZE]; /* not yet escaped for a terminal, like the warnings */
} Report;

/* Records why the work failed: the file, the line if there is one, the cause, and what to do.
 * Returns false, for the caller to return. */
bool report_error(Report *report, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Says what in the file at `path` is ignored, cut, clamped or guessed, and what is done instead.
 * `line` is 0 if there is none. Call it for every instance, from one thread at a time: those with
 * the same text are counted and shown once. The text is stored with the level, so it names other
 * files as the source does, and never by where they were found. */
void report_warning(Report *report, const char *path, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Says that `portion` of a stage is done, from 0 to 1. Call it from one thread at a time. */
void report_progress(Report *report, const char *stage, double portion);

/* Records a dependency for the cache: the result depends on what any_case_find() gives for `path`,
 * even if that is nothing. */
void report_input(Report *report, const char *path);
