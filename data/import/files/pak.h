/* PAK files: Quake's archives. Members are read where they lie, and never written out. */
#pragma once

#include "data/import/files/file_bytes.h"

enum { PAK_NAME_SIZE = 56, PAK_MEMBER_LIMIT = 65536 };

typedef struct PakMember {
    char name[PAK_NAME_SIZE + 1]; /* in lower case, with forward slashes */
    FileBytes file;               /* part of the archive: not to be closed, and no zero follows */
} PakMember;

/* Checks the header and the directory. Returns NULL, or an error message. The other functions take
 * only an archive that has passed. */
const char *pak_check(const FileBytes *pak);

/* False if there is no member `index`. */
bool pak_member(const FileBytes *pak, int index, PakMember *member);

/* The first member of that name, or one of size 0. */
FileBytes pak_find(const FileBytes *pak, const char *name);
