/* The warnings about one Doom level. A WAD has no line numbers, so each warning names the first
 * linedef, sector or thing that it is about, by its number in an editor. */
#pragma once

#include "data/import/report/report.h"

typedef enum DoomRecord { RECORD_NONE, RECORD_LINEDEF, RECORD_SECTOR, RECORD_THING } DoomRecord;

/* One distinct warning and its count, as an entry of an stb_ds map. */
typedef struct DoomWarning {
    char *key; /* the warning's text */
    DoomRecord record;
    int first, count;
} DoomWarning;

/* A zeroed DoomWarnings is empty. */
typedef struct DoomWarnings {
    DoomWarning *entries;
} DoomWarnings;

/* Counts a warning about the record with this `number`, which RECORD_NONE ignores. Call it for each
 * occurrence, in any order. */
void doom_warn(DoomWarnings *warnings, DoomRecord record, int number, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Passes every warning to the report, as "LEVEL, linedef N: TEXT". */
void doom_warnings_report(const DoomWarnings *warnings, Report *report, const char *path,
                          const char *level);

void doom_warnings_free(DoomWarnings *warnings);
