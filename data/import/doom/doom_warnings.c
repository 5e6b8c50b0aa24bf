#include "data/import/doom/doom_warnings.h"

#include <stdarg.h>
#include <stdio.h>

#include "data/import/base/array.h"

void doom_warn(DoomWarnings *warnings, DoomRecord record, int number, const char *format, ...)
{
    char text[REPORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!warnings->entries)
        sh_new_strdup(warnings->entries);
    DoomWarning *known = shgetp_null(warnings->entries, text);
    if (!known) {
        shputs(warnings->entries, ((DoomWarning){text, record, number, 1}));
        return;
    }
    known->count++;
    if (record == known->record && number < known->first)
        known->first = number;
}

void doom_warnings_report(const DoomWarnings *warnings, Report *report, const char *path,
                          const char *level)
{
    static const char *const NAMES[] = {
        [RECORD_LINEDEF] = "linedef", [RECORD_SECTOR] = "sector", [RECORD_THING] = "thing"};
    for (int i = 0; i < shlen(warnings->entries); i++) {
        const DoomWarning *warning = &warnings->entries[i];
        char place[32] = "";
        if (warning->record != RECORD_NONE)
            snprintf(place, sizeof place, ", %s %d", NAMES[warning->record], warning->first);
        for (int j = 0; j < warning->count; j++)
            report_warning(report, path, 0, "%s%s: %s", level, place, warning->key);
    }
}

void doom_warnings_free(DoomWarnings *warnings)
{
    shfree(warnings->entries);
}
