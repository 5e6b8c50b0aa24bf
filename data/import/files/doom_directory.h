/* The lumps of one Doom WAD. This needs libc alone, since the player lists a WAD's levels. */
#pragma once

#include "data/import/files/file_bytes.h"

enum { DOOM_NAME_SIZE = 8, DOOM_LUMP_LIMIT = 65536 };

/* In capitals, and filled up with zeros. */
typedef struct DoomName {
    char text[DOOM_NAME_SIZE + 1];
} DoomName;

/* From a field of a file, or a string. */
DoomName doom_name(const char *letters);
bool doom_name_is(DoomName name, const char *text);

typedef struct DoomLump {
    DoomName name;
    FileBytes data; /* borrowed, with no zero after it */
} DoomLump;

/* Returns NULL, or what is wrong. */
const char *doom_directory_check(const FileBytes *file);

/* These take a file that has passed that check. A lump past the last has no name and no data. */
bool doom_directory_is_iwad(const FileBytes *file);
int doom_directory_count(const FileBytes *file);
DoomLump doom_directory_lump(const FileBytes *file, int index);

/* Whether a lump only gives its name to a level, whose own lumps follow it. */
bool doom_directory_begins_level(const FileBytes *file, int index);
