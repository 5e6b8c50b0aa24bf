/* Pictures of a frame, as files. Each platform has its own picture.c. */
#pragma once

#include "app/library/kinlamp.h"

enum { PICTURE_NAME_SIZE = 32 };

/* Finds the first numbered name that is free in the current folder: kinlamp-N.png, or on DOS
 * KINLNNNN.PCX. Returns NULL, or what is wrong. */
const char *picture_find_name(char name[PICTURE_NAME_SIZE]);

/* Writes a frame in the format that `path` ends in. Returns NULL, or what is wrong. */
const char *picture_write(const char *path, kl_frame drawn);
