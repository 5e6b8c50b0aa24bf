/* For the importers' tests: an import that may fail, with its error and warnings. */
#pragma once

#include "data/import/import.h"

enum { WARNINGS_TEXT_SIZE = 8192 };

/* Formats the warnings one to a line, frees them, and returns how many there were. */
int warnings_take(Warnings *warnings, char text[WARNINGS_TEXT_SIZE]);

typedef struct Imported {
    bool succeeded;
    Scene scene;
    int warning_count;
    char warning[WARNINGS_TEXT_SIZE]; /* all of them, one to a line */
    Report report;
} Imported;

Imported imported_from_file(const char *path, const ImportOptions *options);

/* Imports the bytes as test.map, beside a test.wad that has the texture `wall`. */
Imported imported_from_bytes(const char *bytes, size_t size);
Imported imported_from_text(const char *text);

/* Fails the test unless `text` is refused in one line that has `cause` in it. */
void assert_refused(const char *text, const char *cause);

typedef struct TestTexture {
    const char *name;
    int width, height;
    uint8_t left, right; /* the palette index of each half */
} TestTexture;

/* A WAD2 file, as an stb_ds array. `textures` ends with one that has no name. */
uint8_t *test_wad(const TestTexture *textures);

#define assert_has(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)

#define assert_point(point, east, north, up)                                               \
    ck_assert_msg(point_length(point_subtract(point, point_make(east, north, up))) < 1e-9, \
                  "%s is %g %g %g", #point, (point).x, (point).y, (point).z)
