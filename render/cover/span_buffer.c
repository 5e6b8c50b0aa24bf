/* The coverage buffer of a small frame: a span buffer, which lists for each row the gaps that are
 * still open. A polygon's row is too short there to repay bit masks, and what it takes from a gap
 * is already a span to draw. */
#include "render/cover/coverage.h"
#include "render/kernels/jobs/inline.h"

/* The open pixels from `left` to `right` - 1. A row's gaps run from left to right and never touch.
 * A sentinel at FAR_RIGHT follows the last. */
typedef struct Gap {
    _Alignas(4) int16_t left;
    int16_t right;
} Gap;

enum {
    FAR_RIGHT = INT16_MAX,
    TRACED_PAST = 3, /* rows that the unrolled tracing of an edge may write past its end */
    USUAL_SPANS = 6144,
};

/* One row of the screen. All that the inner loop needs is here, so that one register serves it. */
typedef struct GapRow {
    union {
        Fixed16 exact;
        int16_t halves[2]; /* halves[1] is the whole part */
    } sides[2];            /* where the polygon that is being covered starts and ends */
    Gap *gaps;
    uint16_t in_band; /* the row's number within its band */
} GapRow;

static inline Gap *row_of(const CoverageBuffer *cover, int32_t y)
{
    return cover->rows[y].gaps;
}

static void init(CoverageBuffer *cover, Arena *arena)
{
    const int32_t height = cover->screen.bottom;
    cover->items_a_row =
        (cover->screen.right + 1) / 2 + 1; /* every other pixel, and the sentinel */
    Gap *gaps = ARENA_TAKE(arena, Gap, (size_t)cover->items_a_row * height);
    cover->rows = ARENA_TAKE(arena, GapRow, (size_t)height + TRACED_PAST);
    for (int32_t y = 0; cover->rows && y < height; y++)
        cover->rows[y] = (GapRow){.gaps = &gaps[(ptrdiff_t)y * cover->items_a_row],
                                  .in_band = (uint16_t)(y % BAND_HEIGHT)};
    cover->open_count = 1; /* so that the first cover_close_all() writes the sentinels */
}

/* A patch of spans touches every tile between its ends. So all patches share one list of columns,
 * in which `first_tile` is the patch's leftmost. */
static void init_patches(PatchList *patches, Arena *arena, const CoverageBuffer *cover)
{
    patches->item_capacity = int_max(USUAL_SPANS, 2 * BAND_HEIGHT * cover->items_a_row);
    patches->spans = ARENA_TAKE(arena, PixelSpan, patches->item_capacity);
    patches->columns = ARENA_TAKE(arena, uint16_t, cover->columns);
    for (int32_t column = 0; patches->columns && column < cover->columns; column++)
        patches->columns[column] = (uint16_t)column;
}

static void reset(CoverageBuffer *cover, bool open)
{
    const Gap end = {FAR_RIGHT, FAR_RIGHT};
    const Gap first = open ? (Gap){0, (int16_t)cover->screen.right} : end;
    const int32_t pitch = cover->items_a_row;
    for (Gap *row = row_of(cover, 0), *last = row + (ptrdiff_t)pitch * cover->screen.bottom;
         row != last; row += pitch) {
        row[0] = first;
        row[1] = end;
    }
    cover->open_count = open ? cover->screen.bottom : 0;
}

static inline void insert_gap(Gap *at, Gap gap)
{
    while (gap.left != FAR_RIGHT) {
        const Gap displaced = *at;
        *at++ = gap;
        gap = displaced;
    }
    *at = gap;
}

static inline void remove_gap(Gap *at)
{
    do
        at[0] = at[1];
    while (at++->left != FAR_RIGHT);
}

/* Adds a gap to a row, and merges it with any that it touches. None of its pixels is open yet. */
static void open_gap(CoverageBuffer *cover, int32_t y, Gap opened)
{
    Gap *gap = row_of(cover, y);
    while (gap->right < opened.left)
        gap++;
    if (gap->right == opened.left && gap[1].left == opened.right) {
        gap->right = gap[1].right;
        remove_gap(gap + 1);
        cover->open_count--;
    } else if (gap->right == opened.left) {
        gap->right = opened.right;
    } else if (gap->left == opened.right) {
        gap->left = opened.left;
    } else {
        insert_gap(gap, opened);
        cover->open_count++;
    }
}

static int32_t open_patch(CoverageBuffer *cover, const PatchList *patches, const ScreenPatch *patch,
                          int32_t band)
{
    for (const PixelSpan *span = &patches->spans[patch->first_span];
         span != &patches->spans[patch->end_span]; span++)
        open_gap(cover, band * BAND_HEIGHT + span->row,
                 (Gap){(int16_t)span->left, (int16_t)span->right});
    return patch->end_span - patch->first_span;
}

static void open_as(CoverageBuffer *cover, const CoverageBuffer *other)
{
    for (int32_t y = 0, left = other->open_count; left > 0; y++)
        for (const Gap *gap = row_of(other, y); gap->left != FAR_RIGHT; gap++, left--)
            open_gap(cover, y, *gap);
}

static uint32_t count_open(const CoverageBuffer *cover)
{
    uint32_t count = 0;
    for (int32_t y = 0; cover->open_count && y < cover->screen.bottom; y++)
        for (const Gap *gap = row_of(cover, y); gap->left != FAR_RIGHT; gap++)
            count += gap->right - gap->left;
    return count;
}

/* Searching every row would cost more than a smaller rectangle saves. */
static Rect trim(const CoverageBuffer *cover, Rect rect)
{
    (void)cover;
    return rect;
}

static bool any_open(const CoverageBuffer *cover, Rect rect)
{
    for (const GapRow *row = &cover->rows[rect.top]; row != &cover->rows[rect.bottom]; row++) {
        const Gap *gap = row->gaps;
        while (gap->right <= (int16_t)rect.left)
            gap++;
        if (gap->left < (int16_t)rect.right)
            return true;
    }
    return false;
}

static inline PixelSpan *add_span(PixelSpan *span, const GapRow *row, int16_t left, int16_t right)
{
    span->left = (uint16_t)left;
    span->right = (uint16_t)right;
    span->row = row->in_band;
    return span + 1;
}

/* Moves the open pixels between a row's sides out of its gaps, and into spans from `span` on.
 * `count` is the number of gaps. Returns the end of the spans. */
static inline PixelSpan *take_row(int32_t *count, const GapRow *row, PixelSpan *span)
{
    const int16_t left = row->sides[0].halves[1], right = row->sides[1].halves[1];
    if (left >= right)
        return span;
    Gap *gap = row->gaps;
    while (gap->right <= left)
        gap++;
    if (gap->left < left) {
        if (gap->right > right) {
            span = add_span(span, row, left, right);
            const Gap rest = {right, gap->right};
            gap->right = left;
            insert_gap(gap + 1, rest);
            ++*count;
            return span;
        }
        span = add_span(span, row, left, gap->right);
        gap++->right = left;
    }
    while (gap->left < right) {
        if (gap->right > right) {
            span = add_span(span, row, gap->left, right);
            gap->left = right;
            break;
        }
        span = add_span(span, row, gap->left, gap->right);
        remove_gap(gap);
        --*count;
    }
    return span;
}

INNER_LOOP PixelSpan *take_rows(PixelSpan *span, const GapRow *row, const GapRow *end,
                                CoverageBuffer *cover)
{
    do
        span = take_row(&cover->open_count, row, span);
    while (++row != end);
    return span;
}

/* Sets one side of each row that the chain crosses. */
static inline void trace_chain(GapRow *rows, const EdgeChain *chain, int side)
{
    for (const ScanEdge *edge = chain->edges, *last = edge + chain->count; edge != last; edge++) {
        const uint32_t slope = (uint32_t)edge->slope;
        uint32_t x = (uint32_t)edge->x;
        for (GapRow *row = rows + edge->row, *end = rows + edge->end_row; row < end;
             row += TRACED_PAST + 1)
#pragma GCC unroll 4
            for (int i = 0; i <= TRACED_PAST; i++, x += slope)
                row[i].sides[side].exact = (Fixed16)x;
    }
}

/* The bounds of one or more spans, with rows counted within their band. */
static Rect measure_spans(const PixelSpan *span, const PixelSpan *end)
{
    uint16_t left = end[-1].left;
    uint16_t right = end[-1].right;
    const int32_t top = span->row;
    do {
        if (__builtin_expect(span->left < left, 0))
            left = span->left;
        if (__builtin_expect(span->right > right, 0))
            right = span->right;
    } while (++span != end);
    return (Rect){left, top, right, end[-1].row + 1};
}

static Rect take(CoverageBuffer *cover, PatchList *patches, const EdgeChain chains[2], Rect rect,
                 int32_t visible)
{
    trace_chain(cover->rows, &chains[0], 0);
    trace_chain(cover->rows, &chains[1], 1);

    Rect taken = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = rect.top; y < rect.bottom; y = (y | (BAND_HEIGHT - 1)) + 1) {
        const int32_t top = y & -BAND_HEIGHT;
        PixelSpan *const first = &patches->spans[patches->item_count];
        const PixelSpan *end = take_rows(
            first, &cover->rows[y], &cover->rows[int_min(top + BAND_HEIGHT, rect.bottom)], cover);
        if (end == first)
            continue;
        const Rect own = measure_spans(first, end);
        const int32_t column = own.left >> TILE_WIDTH_BITS;
        const int32_t first_span = patches->item_count;
        patches->item_count += (int32_t)(end - first);
        ASSERT(patches->item_count <= patches->item_capacity);
        patches_add(patches, y >> BAND_HEIGHT_BITS,
                    (ScreenPatch){NO_PATCH, visible, column,
                                  (uint16_t)(((own.right - 1) >> TILE_WIDTH_BITS) - column + 1),
                                  (uint8_t)own.top, (uint8_t)own.bottom, first_span,
                                  patches->item_count});
        taken = rect_union(taken, (Rect){own.left, top + own.top, own.right, top + own.bottom});
    }
    return taken;
}

static Tile patch_tile(const PatchList *patches, const ScreenPatch *patch, int32_t tile)
{
    const int32_t x = (patch->first_tile + tile) * TILE_WIDTH;
    Tile pixels = {0};
    for (const PixelSpan *span = &patches->spans[patch->first_span];
         span != &patches->spans[patch->end_span]; span++)
        pixels.rows[span->row] |= bits_between(span->left - x, span->right - x);
    return pixels;
}

static bool patch_has_pixel(const PatchList *patches, const ScreenPatch *patch, int32_t x,
                            int32_t row)
{
    for (const PixelSpan *span = &patches->spans[patch->first_span];
         span != &patches->spans[patch->end_span]; span++)
        if (span->row == row && span->left <= x && span->right > x)
            return true;
    return false;
}

const CoverMethod cover_by_spans = {
    .init = init,
    .init_patches = init_patches,
    .reset = reset,
    .open_as = open_as,
    .open_patch = open_patch,
    .count_open = count_open,
    .trim = trim,
    .any_open = any_open,
    .take = take,
    .patch_tile = patch_tile,
    .patch_has_pixel = patch_has_pixel,
};
