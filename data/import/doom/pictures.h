/* Doom's picture format, used by patches and sprites: each column is a list of posts, which are
 * runs of palette indices, with gaps between them. */
#pragma once

#include "data/import/files/file_bytes.h"
#include "data/import/scene/scene.h"

typedef struct DoomPictureHeader {
    int16_t width, height;
    int16_t left, top; /* the offset of a sprite's origin from its top left */
} DoomPictureHeader;

/* Width and height are 0 if the lump is not a valid picture. */
DoomPictureHeader picture_header(const FileBytes *picture);

bool picture_is_png(const FileBytes *picture);

/* Returns NULL if the picture can be drawn, or else why not, as in "is missing". */
const char *picture_error(const FileBytes *picture);

/* A new texture whose texels are all transparent. */
SceneTexture picture_canvas(const char *name, int width, int height);

/* Draws `picture` with its top left at (left, top), clipped to the canvas. Each column and post
 * takes from `budget`, and drawing stops when that is spent. Returns false if a column is
 * damaged. */
bool picture_draw(SceneTexture *canvas, const FileBytes *picture, int left, int top,
                  const Rgb palette[256], int64_t *budget);
