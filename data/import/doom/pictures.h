/* Doom's pictures: columns of runs of palette indices, with gaps between the runs. */
#pragma once

#include "data/import/files/file_bytes.h"
#include "data/import/scene/scene.h"

typedef struct DoomPictureHeader {
    int16_t width, height;
    int16_t left, top; /* where a sprite's feet are, from its top left */
} DoomPictureHeader;

/* Both sizes are 0 if the lump is no picture. */
DoomPictureHeader picture_header(const FileBytes *picture);

bool picture_is_png(const FileBytes *picture);

/* NULL if it can be drawn, or else why not, as in "is missing". */
const char *picture_error(const FileBytes *picture);

/* A new texture on which nothing is drawn yet. */
SceneTexture picture_canvas(const char *name, int width, int height);

/* Draws as much as is there and fits, with the top left at (left, top). Each column and run takes
 * from `budget`, and it stops when that is spent. Returns false if a column is damaged. */
bool picture_draw(SceneTexture *canvas, const FileBytes *picture, int left, int top,
                  const Rgb palette[256], int64_t *budget);
