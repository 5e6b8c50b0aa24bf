/* The coverage buffer, which removes hidden surfaces with no overdraw and no depth buffer. It knows
 * which pixels are still open, meaning that nothing has covered them. Polygons come from front to
 * back and take the open pixels within them, as patches, so each pixel is shaded once.
 *
 * A CoverMethod says how the buffer and its patches store their pixels. */
#pragma once

#include "data/base/arena.h"
#include "render/kernels/jobs/cover.h"
#include "render/kernels/kernels.h"

typedef struct CoverMethod CoverMethod;

/* An item is what the method stores pixels in: a tile, or a span. */
typedef struct CoverageBuffer {
    const CoverMethod *method;
    const Kernel *kernel;
    Rect screen;
    int32_t columns, bands; /* the screen's size, in tiles */
    int32_t open_count;     /* the items that have open pixels; 0 once the screen is covered */
    int32_t items_a_row;    /* a polygon takes no more items than this for each of its rows */
    union {
        TileMask mask;       /* for cover_by_tiles */
        struct GapRow *rows; /* for cover_by_spans */
    };
} CoverageBuffer;

struct CoverMethod {
    /* Takes the method's memory, and sets `items_a_row`. */
    void (*init)(CoverageBuffer *cover, Arena *arena);

    /* Takes the memory for the items of a list that holds about `patches->capacity` patches. */
    void (*init_patches)(PatchList *patches, Arena *arena, const CoverageBuffer *cover);

    /* Makes every pixel open, or every pixel covered. */
    void (*reset)(CoverageBuffer *cover, bool open);

    /* Opens the pixels that are open in `other`, none of which is open in `cover` yet. */
    void (*open_as)(CoverageBuffer *cover, const CoverageBuffer *other);

    /* Opens the pixels of a patch of `band`. Returns how many items the patch has. */
    int32_t (*open_patch)(CoverageBuffer *cover, const PatchList *patches, const ScreenPatch *patch,
                          int32_t band);

    /* How many pixels are open. */
    uint32_t (*count_open)(const CoverageBuffer *cover);

    /* Shrinks `rect`, which is on the screen, as far as is cheap without losing an open pixel. */
    Rect (*trim)(const CoverageBuffer *cover, Rect rect);

    /* Whether any pixel of `rect`, which is on the screen and not empty, is open. */
    bool (*any_open)(const CoverageBuffer *cover, Rect rect);

    /* Moves the open pixels between two chains, over the rows of `rect`, into new patches of
     * `visible`. Returns their bounds, which are empty if there are none. */
    Rect (*take)(CoverageBuffer *cover, PatchList *patches, const EdgeChain chains[2], Rect rect,
                 int32_t visible);

    /* The mask of a patch's `tile`th tile. */
    Tile (*patch_tile)(const PatchList *patches, const ScreenPatch *patch, int32_t tile);

    /* Whether a patch has the pixel at `x` on a `row` of its band. */
    bool (*patch_has_pixel)(const PatchList *patches, const ScreenPatch *patch, int32_t x,
                            int32_t row);
};

extern const CoverMethod cover_by_tiles; /* tile_mask.c */
extern const CoverMethod cover_by_spans; /* span_buffer.c */

/* Reset the buffer before its first use. */
void cover_init(CoverageBuffer *cover, Arena *arena, const CoverMethod *method,
                const Kernel *kernel, int32_t width, int32_t height);

void cover_open_all(CoverageBuffer *cover);
void cover_close_all(CoverageBuffer *cover);

/* Opens the pixels of the patches from `first_patch` on, which one polygon has made within `rect`.
 * Unless they are to be `kept`, it also removes those patches from the list. */
void cover_open_patches(CoverageBuffer *cover, PatchList *patches, Rect rect, int32_t first_patch,
                        bool kept);

static inline bool cover_any_open(const CoverageBuffer *cover, Rect rect)
{
    ASSERT(!rect_is_empty(rect) && rect_contains(cover->screen, rect));
    return cover->method->any_open(cover, rect);
}

/* The most items that a polygon within `rect` could take. */
static inline int32_t cover_most_items(const CoverageBuffer *cover, Rect rect)
{
    return int_min(cover->open_count, (rect.bottom - rect.top) * cover->items_a_row);
}

/* Makes a list for about `capacity` patches. With 0 it never has room. */
void patches_init(PatchList *patches, Arena *arena, const CoverageBuffer *cover, int32_t capacity);
void patches_clear(PatchList *patches, const CoverageBuffer *cover);

/* Whether the patches of any polygon within `rect` would still fit. */
static inline bool patches_have_room(const PatchList *patches, const CoverageBuffer *cover,
                                     Rect rect)
{
    return patches->count + cover->bands < patches->capacity &&
           patches->item_count + cover_most_items(cover, rect) <= patches->item_capacity;
}
