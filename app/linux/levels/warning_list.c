#include "app/linux/levels/warning_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/platform/message.h"

void warning_list_name_point_file(const LevelSource *source)
{
    if (source->point_file)
        message_note("warning: " POINT_FILE_ADVICE "%s", source->point_file);
}

void warning_list_print(LevelSource *source)
{
    if (!source->is_from_source || source->are_warnings_printed)
        return;
    for (const char *warning = NULL; (warning = kl_level_warning(source->level, warning));)
        message_note("warning: %s", warning);
    warning_list_name_point_file(source);
    source->are_warnings_printed = true;
}

void warning_list_remember(KnownWarnings *known, const kl_level *level)
{
    free(known->bytes);
    *known = (KnownWarnings){0};
    FILE *copy = open_memstream(&known->bytes, &known->size);
    for (const char *warning = NULL; copy && (warning = kl_level_warning(level, warning));)
        fwrite(warning, 1, strlen(warning) + 1, copy);
    if (copy)
        fclose(copy);
}

/* A warning is compared without its file and line number, since an edit moves every later line. */
static bool is_known(const char *warning, const KnownWarnings *known)
{
    const char *mark = strstr(warning, ": "), *text = mark ? mark : warning;
    return known->size && memmem(known->bytes, known->size, text, strlen(text) + 1);
}

static void write_line(Writer *writer, const char *start, const char *text)
{
    char escaped[PATH_MAX];
    message_escape(escaped, sizeof escaped, text, ESCAPE_TERMINAL);
    text_write(writer, "\n");
    text_write(writer, start);
    text_write(writer, escaped);
}

static void write_some(Writer *writer, const kl_level *level, const KnownWarnings *known,
                       bool are_known)
{
    for (const char *warning = NULL; writer->room && (warning = kl_level_warning(level, warning));)
        if (is_known(warning, known) == are_known)
            write_line(writer, "", warning);
}

void warning_list_write(Writer *writer, const LevelSource *source, const KnownWarnings *known)
{
    uint32_t count = 0;
    for (const char *warning = NULL; (warning = kl_level_warning(source->level, warning));)
        count++;
    if (!count || !source->is_from_source)
        return;
    text_write_whole(writer, count);
    text_write(writer, count == 1 ? " warning" : " warnings");
    text_write(writer, " (also in the terminal when you leave):");
    write_some(writer, source->level, known, false);
    if (source->point_file)
        write_line(writer, POINT_FILE_ADVICE, source->point_file);
    write_some(writer, source->level, known, true);
}
