#include "app/linux/bake_log.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void bake_log_read(BakeLog *log, int file)
{
    ssize_t size = pread(file, log->text, sizeof log->text - 1, 0);
    log->text[size > 0 ? size : 0] = '\0';
}

static const char *next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line != '\0');
}

static const char *skip(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

static void shorten(const char *line, char *message, size_t size)
{
    line = skip(skip(line, "kinlamp: "), "warning: ");
    const char *slash = memrchr(line, '/', strcspn(line, ":\n"));
    line = slash ? slash + 1 : line;
    snprintf(message, size, "%.*s", (int)strcspn(line, "\n"), line);
}

void bake_log_find_error(const BakeLog *log, char *error, size_t size)
{
    const char *line = log->text;
    while (*next_line(line))
        line = next_line(line);
    shorten(*line ? line : "the baker failed", error, size);
}

/* What follows the file and the line, since an edit moves every later line. */
static const char *gist(const char *message)
{
    const char *mark = strstr(message, ": ");
    return mark ? mark : message;
}

void bake_log_find_news(const BakeLog *log, const BakeLog *older, char *warning, size_t size)
{
    for (const char *line = log->text; *line; line = next_line(line)) {
        shorten(line, warning, size);
        if (!strstr(older->text, gist(warning)))
            return;
    }
    *warning = '\0';
}
