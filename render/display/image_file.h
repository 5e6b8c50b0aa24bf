/* A canvas as a picture file. */
#pragma once

#include "render/frame.h"

/* The bytes of a binary PPM file if `path` ends in .ppm, and else of a PNG file. The caller frees
 * them. Returns NULL if memory runs out. */
void *image_file_encode(const char *path, const Canvas *canvas, int32_t width, int32_t height,
                        size_t *size);
