#include "app/linux/viewer/settings.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/platform/message.h"
#include "data/base/text.h"

enum { MISTAKE_SIZE = 512, LINE_LIMIT = 10000 };

typedef struct SettingsReader {
    Settings *settings;
    FILE *file;
    int line;
    int mistake_line; /* the line of the first mistake, or 0 */
    char mistake[MISTAKE_SIZE];
} SettingsReader;

Settings settings_defaults(void)
{
    return (Settings){.flickers = true};
}

void settings_free(Settings *settings)
{
    for (int32_t i = 0; i < settings->screen.binding_count; i++)
        free((char *)settings->bindings[i].text);
}

/* Stores the number times `unit`, rounded. */
static bool read_number(const char *value, double least, double most, int32_t unit, int32_t *stored)
{
    Fixed16 number = 0;
    if (!text_parse_number(value, strlen(value), &number) || number < FIXED16(least) ||
        number > FIXED16(most))
        return false;
    *stored = (int32_t)(((int64_t)number * unit + FIXED16_ONE / 2) >> 16);
    return true;
}

/* This and the next four return NULL, or what they expect. */
static const char *read_switch(const char *value, bool *on)
{
    static const char *const WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcasecmp(value, WORDS[i]) == 0) {
            *on = i % 2;
            return NULL;
        }
    }
    return "on or off";
}

static const char *read_opposite(const char *value, bool *off)
{
    bool on = !*off;
    const char *expected = read_switch(value, &on);
    *off = !on;
    return expected;
}

static const char *read_speed(const char *value, int32_t *percent)
{
    return read_number(value, 0.05, 20, 100, percent) ? NULL : "a factor from 0.05 to 20";
}

static const char *read_dead_zone(const char *value, int32_t *percent)
{
    if (!read_number(value, 0, 90, 1, percent))
        return "a percentage from 0 to 90";
    *percent = *percent ? *percent : KL_NONE; /* to the screen, 0 would mean the default */
    return NULL;
}

static const char *set(Settings *settings, const char *name, const char *value)
{
    if (strcasecmp(name, "fov") == 0)
        return read_number(value, KL_FOV_LEAST, KL_FOV_MOST, FIXED16_ONE, &settings->fov)
                   ? NULL
                   : "degrees from 10 to 160";
    if (strcasecmp(name, "brightness") == 0)
        return read_number(value, -KL_BRIGHTNESS_LIMIT, KL_BRIGHTNESS_LIMIT, 1,
                           &settings->brightness)
                   ? NULL
                   : "steps from -8 to 8";
    if (strcasecmp(name, "flicker") == 0)
        return read_switch(value, &settings->flickers);
    if (strcasecmp(name, "mouse-speed") == 0)
        return read_speed(value, &settings->screen.mouse_speed);
    if (strcasecmp(name, "invert-mouse") == 0)
        return read_switch(value, &settings->screen.inverts_mouse);
    if (strcasecmp(name, "stick-speed") == 0)
        return read_speed(value, &settings->screen.stick_speed);
    if (strcasecmp(name, "dead-zone") == 0)
        return read_dead_zone(value, &settings->screen.dead_zone);
    if (strcasecmp(name, "terminal-pixels") == 0)
        return read_opposite(value, &settings->screen.uses_characters);
    return "fov, brightness, flicker, mouse-speed, invert-mouse, stick-speed, dead-zone or "
           "terminal-pixels; keys go under [keys]";
}

static int take_setting(void *context, const char *section, const char *name, const char *value)
{
    SettingsReader *reader = context;
    const char *expected = "it under [settings] or [keys]";
    if (strcasecmp(section, "keys") == 0)
        expected = settings_bind(reader->settings, name, value);
    else if (!*section || strcasecmp(section, "settings") == 0)
        expected = set(reader->settings, name, value);
    if (expected) {
        snprintf(reader->mistake, MISTAKE_SIZE, "'%s = %s': expected %s", name, value, expected);
        reader->mistake_line = reader->line;
    }
    return !expected;
}

/* Reads as far as LF, CRLF or CR. Returns false if that is too far, or is not text. */
static bool read_line(FILE *file, char *line, int size)
{
    int length = 0, next;
    while ((next = getc(file)) > 0 && next != '\r' && next != '\n' && length < size - 1)
        line[length++] = (char)next;
    line[length] = '\0';
    int after = next == '\r' ? getc(file) : '\n';
    if (after != '\n')
        ungetc(after, file);
    return next == EOF || next == '\r' || next == '\n';
}

/* Turns quotes and invisible spaces into blanks. No name or value has one in it, so they can only
 * stand around one. */
static void blank_padding(char *line)
{
    static const char *const PADDING[] = {"\"",     "'",      "\u2018", "\u2019", "\u201C",
                                          "\u201D", "\u00A0", "\u202F", "\u200B", "\uFEFF"};
    for (size_t i = 0; i < sizeof PADDING / sizeof *PADDING; i++)
        for (char *found = line; (found = strstr(found, PADDING[i]));)
            memset(found, ' ', strlen(PADDING[i]));
}

static void drop_comment(char *line)
{
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (!isdigit((unsigned char)mark[1])) { /* #3 is the third lamp */
            *mark = '\0';
            return;
        }
    }
}

/* inih's line reader. It counts lines, and ends at the first mistake. It drops comments that inih
 * would keep, and indents, which inih would take for the rest of the line before. */
static char *next_line(char *line, int size, void *context)
{
    SettingsReader *reader = context;
    if (reader->mistake_line || ungetc(getc(reader->file), reader->file) == EOF)
        return NULL;
    if (++reader->line > LINE_LIMIT || !read_line(reader->file, line, size)) {
        snprintf(reader->mistake, MISTAKE_SIZE,
                 "expected UTF-8 text, in at most %d lines of under %d bytes", LINE_LIMIT, size);
        reader->mistake_line = reader->line;
        return NULL;
    }
    drop_comment(line);
    blank_padding(line);
    size_t indent = strspn(line, " \t");
    return memmove(line, line + indent, strlen(line + indent) + 1);
}

static bool read_file(SettingsReader *reader, const char *path)
{
    int first = ini_parse_stream(next_line, reader, take_setting, reader);
    if (ferror(reader->file))
        message_error("%s: cannot read it: %s", path, strerror(errno));
    else if (first && first != reader->mistake_line)
        message_error("%s:%d: expected NAME = VALUE, a [section] or a # comment", path, first);
    else if (reader->mistake_line)
        message_error("%s:%d: %s", path, reader->mistake_line, reader->mistake);
    else
        return true;
    return false;
}

bool settings_load(Settings *settings)
{
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    bool has_folder = folder && *folder == '/';
    if (!has_folder && !home)
        return true;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s/kinlamp/settings.ini", has_folder ? folder : home,
             has_folder ? "" : "/.config");
    SettingsReader reader = {.settings = settings, .file = fopen(path, "re")};
    if (!reader.file) {
        /* Under su, HOME can be a folder that we may not even look into. */
        if (access(path, F_OK) != 0)
            return true;
        message_error("%s: cannot read it: %s", path, strerror(errno));
        return false;
    }
    bool is_read = read_file(&reader, path);
    fclose(reader.file);
    return is_read;
}
