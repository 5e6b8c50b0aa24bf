#include "render/gaps.h"

#include "render/kernels/kernel.h"

/* A row's gaps run from left to right and never touch. After the last is one that is FAR_RIGHT. */
typedef struct Gap {
    _Alignas(4) uint16_t left;
    uint16_t right;
} Gap;

enum { FAR_RIGHT = UINT16_MAX };

static inline Gap *row_of(const Cover *cover, int32_t y)
{
    return &cover->gaps[(ptrdiff_t)y * cover->gap_pitch];
}

void gaps_init(Cover *cover, Arena *arena)
{
    cover->gap_pitch = (cover->screen.right + 1) / 2 + 1;
    cover->gaps = ARENA_TAKE(arena, Gap, (size_t)cover->gap_pitch * cover->screen.bottom);
    cover->open_count = 1; /* so that the first closing is not skipped */
}

void gaps_reset(Cover *cover, bool open)
{
    const Gap end = {FAR_RIGHT, FAR_RIGHT};
    const Gap first = open ? (Gap){0, (uint16_t)cover->screen.right} : end;
    const int32_t pitch = cover->gap_pitch;
    for (Gap *row = cover->gaps, *last = row_of(cover, cover->screen.bottom); row != last;
         row += pitch) {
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

/* None of `opened` is open yet. */
static void open_gap(Cover *cover, int32_t y, Gap opened)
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

void gaps_open_spans(Cover *cover, const Patches *patches, const Patch *patch, int32_t band)
{
    for (const Span *span = &patches->spans[patch->first_span];
         span != &patches->spans[patch->end_span]; span++)
        open_gap(cover, band * BAND_HEIGHT + span->row, (Gap){span->left, span->right});
}

void gaps_open_as(Cover *cover, const Cover *other)
{
    for (int32_t y = 0, left = other->open_count; left > 0; y++)
        for (const Gap *gap = row_of(other, y); gap->left != FAR_RIGHT; gap++, left--)
            open_gap(cover, y, *gap);
}

uint32_t gaps_count_open(const Cover *cover)
{
    uint32_t count = 0;
    for (int32_t y = 0; cover->open_count && y < cover->screen.bottom; y++)
        for (const Gap *gap = row_of(cover, y); gap->left != FAR_RIGHT; gap++)
            count += gap->right - gap->left;
    return count;
}

bool gaps_any_open(const Cover *cover, Rect rect)
{
    const int32_t pitch = cover->gap_pitch;
    for (const Gap *row = row_of(cover, rect.top), *last = row_of(cover, rect.bottom); row != last;
         row += pitch) {
        const Gap *gap = row;
        while (gap->right <= (uint16_t)rect.left)
            gap++;
        if (gap->left < (uint16_t)rect.right)
            return true;
    }
    return false;
}

/* Moves what is open from `left` to `right` - 1 out of a row's gaps, and into spans. */
static inline Span *take_row(Cover *cover, Gap *gap, int32_t left, int32_t right, int32_t row,
                             Span *span)
{
    while (gap->right <= left)
        gap++;
    if (gap->left < left) {
        const uint16_t end = gap->right;
        gap++->right = (uint16_t)left;
        if (end > right) {
            insert_gap(gap, (Gap){(uint16_t)right, end});
            cover->open_count++;
            *span = (Span){(uint16_t)left, (uint16_t)right, (uint16_t)row};
            return span + 1;
        }
        *span++ = (Span){(uint16_t)left, end, (uint16_t)row};
    }
    while (gap->left < right) {
        if (gap->right > right) {
            *span++ = (Span){gap->left, (uint16_t)right, (uint16_t)row};
            gap->left = (uint16_t)right;
            break;
        }
        *span++ = (Span){gap->left, gap->right, (uint16_t)row};
        remove_gap(gap);
        cover->open_count--;
    }
    return span;
}

INNER_LOOP Span *take_rows(Cover *cover, Span *span, int32_t top, int32_t row, int32_t end_row)
{
    const int32_t *const lefts = cover->sides[0] + top;
    const int32_t *const rights = cover->sides[1] + top;
    const int32_t pitch = cover->gap_pitch;
    for (Gap *gaps = row_of(cover, top + row); row != end_row; row++, gaps += pitch)
        if (lefts[row] < rights[row])
            span = take_row(cover, gaps, lefts[row], rights[row], row, span);
    return span;
}

/* In the band's own rows. */
static Rect measure_spans(const Span *span, const Span *end)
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

Rect gaps_cover(Cover *cover, Patches *patches, const Chain chains[2], Rect rect, int32_t sight)
{
    for (int side = 0; side < 2; side++)
        for (const Edge *edge = chains[side].edges, *end = edge + chains[side].count; edge != end;
             edge++)
            edge_trace(cover->sides[side], edge);

    Rect taken = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = rect.top; y < rect.bottom; y = (y | (BAND_HEIGHT - 1)) + 1) {
        const int32_t top = y & -BAND_HEIGHT;
        Span *const first = &patches->spans[patches->span_count];
        const Span *end =
            take_rows(cover, first, top, y - top, int_min(BAND_HEIGHT, rect.bottom - top));
        if (end == first)
            continue;
        const Rect own = measure_spans(first, end);
        const int32_t tile_count =
            ((own.right - 1) >> TILE_WIDTH_BITS) - (own.left >> TILE_WIDTH_BITS) + 1;
        patches->columns[patches->tile_count] = (uint16_t)(own.left >> TILE_WIDTH_BITS);
        patches_add(patches, y >> BAND_HEIGHT_BITS, sight, own.top, own.bottom, tile_count,
                    (int32_t)(end - first));
        taken = rect_union(taken, (Rect){own.left, top + own.top, own.right, top + own.bottom});
    }
    return taken;
}
