#include "data/import/report/warnings.h"

#include <stdio.h>
#include <string.h>

#include "data/import/base/array.h"
#include "data/import/report/report.h"

enum { FORMATTED_SIZE = 2 * REPORT_LINE_SIZE, NUMBER_SIZE = sizeof " (-2147483648 times)" };

void warnings_add(Warnings *warnings, const char *path, int line, const char *text)
{
    char key[FORMATTED_SIZE];
    const char *name = basename(path);
    snprintf(key, sizeof key, "%.*s\n%s", (int)strcspn(name, "\n"), name, text);
    if (!warnings->kept)
        sh_new_strdup(warnings->kept);
    Warning *known = shgetp_null(warnings->kept, key);
    if (known) {
        known->count++;
        known->line = line && line < known->line ? line : known->line;
    } else if (shlen(warnings->kept) < WARNING_LIMIT) {
        shputs(warnings->kept, ((Warning){key, line, 1}));
    } else {
        warnings->excess++;
    }
}

static void append(char **all, const char *text)
{
    size_t size = strlen(text) + 1;
    memcpy(arraddnptr(*all, size), text, size);
}

char *warnings_format(const Warnings *warnings)
{
    char *all = NULL, formatted[FORMATTED_SIZE + 2 * NUMBER_SIZE];
    for (int i = 0; i < shlen(warnings->kept); i++) {
        const Warning *warning = &warnings->kept[i];
        char line[NUMBER_SIZE] = "", count[NUMBER_SIZE] = "";
        if (warning->line)
            snprintf(line, sizeof line, ":%d", warning->line);
        if (warning->count > 1)
            snprintf(count, sizeof count, " (%d times)", warning->count);
        int name_length = (int)strcspn(warning->key, "\n");
        snprintf(formatted, sizeof formatted, "%.*s%s: %s%s", name_length, warning->key, line,
                 warning->key + name_length + 1, count);
        append(&all, formatted);
    }
    if (warnings->excess) {
        snprintf(formatted, sizeof formatted, "%d more warnings are past the limit of %d",
                 warnings->excess, WARNING_LIMIT);
        append(&all, formatted);
    }
    return all;
}

void warnings_free(Warnings *warnings)
{
    shfree(warnings->kept);
    *warnings = (Warnings){0};
}
