/* The lump directory of one Doom WAD. This needs libc alone, since the player lists a WAD's
 * levels. */
#pragma once

#include "data/import/files/file_bytes.h"

enum { DOOM_NAME_SIZE = 8, DOOM_LUMP_LIMIT = 65536 };

/* The name of a lump or texture, in capitals and padded with zeros. */
typedef struct DoomName {
    char text[DOOM_NAME_SIZE + 1];
} DoomName;

/* Reads up to DOOM_NAME_SIZE letters, which need not end with a zero. */
DoomName doom_name(const char *letters);
bool doom_name_is(DoomName name, const char *text);

typedef struct DoomLump {
    DoomName name;
    FileBytes data; /* points into the WAD, with no zero after it */
} DoomLump;

/* Checks the header and the directory. Returns NULL, or an error message. */
const char *doom_directory_check(const FileBytes *file);

/* These take a file that has passed doom_directory_check(). A lump past the last has no name and no
 * data. */
bool doom_directory_is_iwad(const FileBytes *file);
int doom_directory_count(const FileBytes *file);
DoomLump doom_directory_lump(const FileBytes *file, int index);

/* Whether a lump is a level's marker, such as E1M1, which the level's own lumps follow. */
bool doom_directory_begins_level(const FileBytes *file, int index);
