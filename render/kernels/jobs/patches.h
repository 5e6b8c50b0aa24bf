/* Patches: the visible pixels of the polygons, listed by band. They are what covering makes and
 * texturing draws. A large frame stores their pixels as tiles, and a small frame as spans. */
#pragma once

#include "render/kernels/jobs/tiles.h"

enum { NO_PATCH = -1 };

/* The pixels that one polygon takes from one band. */
typedef struct ScreenPatch {
    int32_t next;    /* the patch before it in the same band, or NO_PATCH */
    int32_t visible; /* the index of the VisibleSurface that it shows */

    /* The tiles that it touches, from left to right, as a range of `columns` and of `tiles`. */
    int32_t first_tile;
    uint16_t tile_count; /* at least 1 */

    uint8_t first_row, end_row;   /* the rows of the band that may have pixels */
    int32_t first_span, end_span; /* its range of `spans`, from top to bottom */
} ScreenPatch;

typedef struct PatchList {
    int32_t count, capacity;
    ScreenPatch *patches;
    int32_t *first;    /* by band: its latest patch, which is the farthest; or NO_PATCH */
    uint16_t *columns; /* where each tile is in its band, counted in tiles */

    /* An item is a tile or a span. Only one of the two arrays exists. */
    int32_t item_count, item_capacity;
    Tile *tiles;
    PixelSpan *spans;
} PatchList;

static inline void patches_add(PatchList *patches, int32_t band, ScreenPatch patch)
{
    ASSERT(patches->count < patches->capacity);
    patch.next = patches->first[band];
    patches->patches[patches->count] = patch;
    patches->first[band] = patches->count++;
}

/* The column, counted in tiles, of a patch's `tile`th tile. */
static inline int32_t patch_column(const PatchList *patches, const ScreenPatch *patch, int32_t tile)
{
    return patches->columns[patch->first_tile + tile];
}
