/* Errors and warnings on standard error. Each message is one line that starts with "kinlamp: ", and
 * is escaped, so it may quote anything: a file name, a command, text from a level. */
#pragma once

#include <stddef.h>

/* An error should name the file, the line where there is one, the cause, and what to do. */
void message_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints a warning, or other news that is no failure. */
void message_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef enum Escape {
    ESCAPE_TERMINAL, /* control characters and bytes that are not UTF-8 become \xNN */
    ESCAPE_JSON,     /* for between quotes; bytes that are not UTF-8 are read as Latin-1 */
} Escape;

/* Escapes as many whole characters of `text` as fit in `size`, which is at least 1. Each platform
 * implements it. */
void message_escape(char *escaped, size_t size, const char *text, Escape escape);
