/* Shows the warnings that are stored with a level which was opened from its source. */
#pragma once

#include "app/linux/levels/level_source.h"
#include "data/base/text.h"

#define POINT_FILE_ADVICE "to see the leak, load the point file "

/* Prints the level's warnings on standard error, where they can be copied, unless that has been
 * done. */
void warning_list_print(LevelSource *source);

/* Prints only the warning that names the point file, if the level leaks. */
void warning_list_name_point_file(const LevelSource *source);

/* The warnings of an earlier bake, each ending in a NUL. */
typedef struct KnownWarnings {
    char *bytes;
    size_t size;
} KnownWarnings;

/* Replaces `known` by a copy of the level's warnings. Release its bytes with free(). */
void warning_list_remember(KnownWarnings *known, const kl_level *level);

/* Writes a line with the count of warnings and then a line for each, escaped for a terminal. Those
 * that are not `known` come first. It writes nothing if there are none. */
void warning_list_write(Writer *writer, const LevelSource *source, const KnownWarnings *known);
