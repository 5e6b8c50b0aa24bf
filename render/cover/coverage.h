/* The coverage record: a bit for each pixel that nothing has covered yet. Shapes come from front to
 * back and take the pixels that are still open, so each pixel is shaded once.
 *
 * The screen is cut into bands of 16 rows, and bands into tiles of 32 columns. A tile's bits fill
 * one 64-byte vector. What a shape takes from one band is a patch.
 *
 * A small frame keeps gaps instead of bits (see gaps.h), and its patches are made of spans. */
#pragma once

#include "data/base/arena.h"
#include "render/view/rect.h"

enum {
    TILE_WIDTH_BITS = 5,
    TILE_WIDTH = 1 << TILE_WIDTH_BITS,
    BAND_HEIGHT_BITS = 4,
    BAND_HEIGHT = 1 << BAND_HEIGHT_BITS,
    BLOCK_WIDTH = 16,
    BLOCK_HEIGHT = 4,
    NO_PATCH = -1,
    SMALL_FRAME_HEIGHT = 256, /* up to this, most texels are smaller than pixels */
};

/* Bit 0 of a row is its leftmost pixel. */
typedef struct Tile {
    _Alignas(64) uint32_t rows[BAND_HEIGHT];
} Tile;

/* The pixels of the block whose top left is at `left` and `row` in the tile: 16 bits a row. */
static inline uint64_t tile_block(const Tile *tile, int32_t left, int32_t row)
{
    const uint32_t *rows = &tile->rows[row];
    uint32_t upper = (rows[0] >> left & 0xFFFF) | rows[1] >> left << 16;
    uint32_t lower = (rows[2] >> left & 0xFFFF) | rows[3] >> left << 16;
    return (uint64_t)lower << 32 | upper;
}

/* A bit for each of a run of tiles. */
typedef uintptr_t TileSet;
enum { TILE_SET_SIZE = 8 * sizeof(TileSet) };

typedef struct CoverageBuffer {
    Rect screen;
    int32_t columns, bands;
    int32_t sets_a_band;
    int32_t open_count; /* how many tiles have any pixel open, or how many gaps there are */
    Tile *tiles;        /* by band and column */
    TileSet *open;      /* by band: which tiles those are */
    int32_t *sides[2];  /* by row: where the shape in hand starts and ends */
    struct Gap *gaps;   /* by row; NULL unless the frame is small, like the next */
    struct GapRow *rows;
    int32_t gap_pitch;
} CoverageBuffer;

/* The pixels from `left` to `right` - 1 of one row of a band. */
typedef struct PixelSpan {
    uint16_t left, right, row;
} PixelSpan;

/* Takes the lowest run of set bits out of a row of a tile, which has some. */
static inline PixelSpan take_run(uint32_t *bits)
{
    const uint32_t carried = (*bits | (*bits - 1)) + 1;
    const PixelSpan run = {(uint16_t)__builtin_ctz(*bits),
                           (uint16_t)(carried ? __builtin_ctz(carried) : TILE_WIDTH), 0};
    *bits &= carried;
    return run;
}

typedef struct ScreenPatch {
    int32_t next;    /* in the same band */
    int32_t visible; /* what shades it */

    /* In `tiles` and `columns`, from left to right. A small frame has neither, and this is then the
     * first of the columns that the patch lies across. */
    int32_t first_tile;
    uint16_t tile_count;          /* at least 1 */
    uint8_t first_row, end_row;   /* in the band; the other rows are empty */
    int32_t first_span, end_span; /* in `spans`, from top to bottom, if the frame is small */
} ScreenPatch;

typedef struct PatchList {
    int32_t count, tile_count;
    int32_t capacity; /* of both */
    ScreenPatch *patches;
    int32_t *first; /* by band */
    Tile *tiles;
    uint16_t *columns;
    int32_t span_count, span_capacity;
    PixelSpan *spans;
} PatchList;

/* Starts with every pixel covered. */
void cover_init(CoverageBuffer *cover, Arena *arena, int32_t width, int32_t height);
void cover_open_all(CoverageBuffer *cover);
void cover_close_all(CoverageBuffer *cover);

/* Opens the pixels that are open in `other`. */
void cover_open_as(CoverageBuffer *cover, const CoverageBuffer *other);

/* Opens the pixels of the patches from `first_patch` on, which one shape has made within `rect`.
 * Unless they are to be `kept`, it takes the patches back too. */
void cover_open_patches(CoverageBuffer *cover, PatchList *patches, Rect rect, int32_t first_patch,
                        bool kept);

uint32_t cover_count_open(const CoverageBuffer *cover);

/* Trims `rect`, which is on the screen, to the tiles that have any pixel open. Gaps leave it be. */
Rect cover_trim(const CoverageBuffer *cover, Rect rect);

void patches_init(PatchList *patches, Arena *arena, const CoverageBuffer *cover, bool needed);
void patches_clear(PatchList *patches, const CoverageBuffer *cover);

/* The most spans that a shape within `rect` could make. */
static inline int32_t cover_most_spans(const CoverageBuffer *cover, Rect rect)
{
    return int_min(cover->open_count, (rect.bottom - rect.top) * cover->gap_pitch);
}

/* Whether any shape within `rect` would still fit. */
static inline bool patches_have_room(const PatchList *patches, const CoverageBuffer *cover,
                                     Rect rect)
{
    if (!cover->gaps)
        return patches->tile_count + cover->open_count < patches->capacity;
    return patches->count + cover->bands < patches->capacity &&
           patches->span_count + cover_most_spans(cover, rect) <= patches->span_capacity;
}

static inline void patches_add(PatchList *patches, int32_t band, ScreenPatch patch)
{
    patch.next = patches->first[band];
    patches->patches[patches->count] = patch;
    patches->first[band] = patches->count++;
}

/* The column of a patch's `tile`th tile. */
static inline int32_t patch_column(const PatchList *patches, const ScreenPatch *patch, int32_t tile)
{
    return patches->span_count ? patch->first_tile + tile
                               : patches->columns[patch->first_tile + tile];
}

/* Its pixels, which in a small frame have to be gathered from the spans. */
Tile patch_tile(const PatchList *patches, const ScreenPatch *patch, int32_t tile);

/* The bits from `left` to `right` - 1, which may be outside the tile. */
static inline uint32_t bits_between(int32_t left, int32_t right)
{
    if (left >= TILE_WIDTH || right <= 0)
        return 0;
    return (left > 0 ? ~0U << left : ~0U) & (right < TILE_WIDTH ? ~(~0U << right) : ~0U);
}

/* Those of tiles `first` to `last` of a band that are open and in its `set`th set. */
static inline TileSet cover_open_set(const CoverageBuffer *cover, int32_t band, uint32_t set,
                                     int32_t first, int32_t last)
{
    TileSet open = cover->open[band * cover->sets_a_band + set];
    if (set == (uint32_t)first / TILE_SET_SIZE)
        open &= ~(TileSet)0 << (uint32_t)first % TILE_SET_SIZE;
    if (set == (uint32_t)last / TILE_SET_SIZE)
        open &= ~(TileSet)0 >> (TILE_SET_SIZE - 1 - (uint32_t)last % TILE_SET_SIZE);
    return open;
}
