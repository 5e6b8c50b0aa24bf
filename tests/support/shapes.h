/* Writes models for tests. Each returns the file's path, as scratch_write() does. Z is up. */
#pragma once

#include <png.h>

#include "tests/support/scratch.h"

/* From -1 to 1 on each axis, as quads with no normals. */
extern const char CUBE_OBJ[];
const char *shapes_cube(Scratch *scratch);

/* Of radius 1, with 2 * `rings` quads around it and no normals. */
const char *shapes_ball(Scratch *scratch, int rings);

/* `format` is one of libpng's, such as PNG_FORMAT_GRAY. */
const char *shapes_png(Scratch *scratch, const char *name, int width, int height, int format,
                       const void *pixels);
