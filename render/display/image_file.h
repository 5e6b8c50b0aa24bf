/* A canvas as a picture file. */
#pragma once

#include <stdbool.h>

#include "render/frame.h"

/* Whether `path` ends in .png or .ppm, in any letter case. */
bool image_file_knows(const char *path);

/* Writes binary PPM if `path` ends in .ppm, and else PNG. An older file is replaced only once the
 * new one is whole. Returns NULL, or what went wrong. */
const char *image_file_write(const char *path, const Canvas *canvas, int32_t width, int32_t height);
