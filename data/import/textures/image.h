/* Decodes PNG, JPEG, TGA, BMP, WebP and the other formats of stb_image. */
#pragma once

#include "data/import/scene/scene.h"

enum { IMAGE_SIDE_LIMIT = 8192 };

/* The decoders and loaders return NULL, or an error message. The caller frees the image. */

/* These give an unnamed texture of the image's own size, in which pixels under half alpha are
 * clear. That size may not suit a scene: see image_resample(). */
const char *image_decode(SceneTexture *image, const uint8_t *bytes, size_t size);
const char *image_load(SceneTexture *image, const char *path);

/* Resamples an image with a box filter: each new texel is the mean of those that it covers. */
SceneTexture image_resample(const SceneTexture *image, const char *name, int width, int height);

/* Grey values from 0 to 65535, row by row, from an image of 8 or 16 bits. */
typedef struct GreyImage {
    int width, height;
    uint16_t *values;
} GreyImage;

const char *image_load_grey(GreyImage *image, const char *path);
