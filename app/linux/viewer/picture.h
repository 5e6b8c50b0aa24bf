/* Pictures of a frame, as files. */
#pragma once

#include "app/library/kinlamp.h"

enum { PICTURE_NAME_SIZE = 32 };

/* Finds the first kinlamp-N.png that is not in the current folder. */
void picture_find_name(char name[PICTURE_NAME_SIZE]);

/* Writes the last frame, in the format that `path` ends in. Returns NULL, or what is wrong. */
const char *picture_write(const char *path, const kl_renderer *renderer);
