/* What a baker in the background has said, made short enough for the screen: a message loses the
 * program's name, and the folders of the file that it starts with. */
#pragma once

#include <stddef.h>

typedef struct BakeLog {
    char text[1 << 16]; /* the baker prints only its first few dozen warnings */
} BakeLog;

void bake_log_read(BakeLog *log, int file);

/* Of a bake that has failed. */
void bake_log_find_error(const BakeLog *log, char *error, size_t size);

/* The first warning that is not in `older`, or nothing. */
void bake_log_find_news(const BakeLog *log, const BakeLog *older, char *warning, size_t size);
