#include "render/effects/filters.h"

#include "render/kernels/kernel.h"

enum {
    STRIP_COLUMNS = 64,
    STRIP_ROW_LIMIT = 2 * BAND_HEIGHT / BLOCK_HEIGHT,
    SCREEN_BITS = 12, /* the fraction bits of a position, as a part of the screen's size */
    SCREEN_MIDDLE = 1 << (SCREEN_BITS - 1),
};

/* A strip of a shade map. A map is made a strip at a time, and is never stored whole. */
typedef struct ShadeStrip {
    int32_t count, rows;
    int32_t x[STRIP_COLUMNS], y[STRIP_ROW_LIMIT]; /* the rectangles' centres, with SCREEN_BITS */
    uint8_t amounts[STRIP_ROW_LIMIT][STRIP_COLUMNS];
} ShadeStrip;

/* Sets a strip's amounts from its positions. */
typedef void ShadeMap(ShadeStrip *strip, const View *view);

struct FilterGrid {
    int32_t width, height; /* of a rectangle, in pixels */
    void (*fade)(const Band *band, const FadeTable *fade, uint8_t *pixels, const uint8_t *amounts,
                 int32_t count);
};

static void fade_blocks(const Band *band, const FadeTable *fade, uint8_t *pixels,
                        const uint8_t *amounts, int32_t count)
{
    band->kernel->fade_blocks(pixels, band->pitch, fade, amounts, count);
}

static void fade_quarter_blocks(const Band *band, const FadeTable *fade, uint8_t *pixels,
                                const uint8_t *amounts, int32_t count)
{
    for (int32_t i = 0; i < count; i++, pixels += BLOCK_WIDTH / 2) {
        for (int y = 0; amounts[i] && y < BLOCK_HEIGHT / 2; y++) {
            uint8_t *row = pixels + (ptrdiff_t)y * band->pitch;
            const uint8_t *tables[2] = {fade_row(fade, amounts[i], 0, y),
                                        fade_row(fade, amounts[i], 1, y)};
#pragma GCC unroll 8
            for (int x = 0; x < BLOCK_WIDTH / 2; x++)
                row[x] = tables[x % 2][row[x]];
        }
    }
}

const FilterGrid filter_grid_of_blocks = {BLOCK_WIDTH, BLOCK_HEIGHT, fade_blocks};
const FilterGrid filter_grid_of_quarter_blocks = {BLOCK_WIDTH / 2, BLOCK_HEIGHT / 2,
                                                  fade_quarter_blocks};

static void shade_band(const Band *band, const FilterGrid *grid, const FadeTable *fade,
                       const View *view, Rect screen, ShadeMap *map)
{
    const int32_t width = grid->width, height = grid->height;
    const uint32_t scale[2] = {FIXED24_ONE / (uint32_t)screen.right,
                               FIXED24_ONE / (uint32_t)screen.bottom};
    ShadeStrip strip;
    strip.rows = BAND_HEIGHT / height;
    for (int32_t row = 0; row < strip.rows; row++)
        strip.y[row] = (int32_t)((uint32_t)(band->top + row * height + height / 2) * scale[1] >>
                                 (24 - SCREEN_BITS));
    for (int32_t x = 0; x < screen.right; x += STRIP_COLUMNS * width) {
        strip.count = int_min((screen.right - x + width - 1) / width, STRIP_COLUMNS);
        for (int32_t i = 0; i < strip.count; i++)
            strip.x[i] =
                (int32_t)((uint32_t)(x + i * width + width / 2) * scale[0] >> (24 - SCREEN_BITS));
        map(&strip, view);
        for (int32_t row = 0; row < strip.rows; row++)
            grid->fade(band, fade, band->pixels + (ptrdiff_t)row * height * band->pitch + x,
                       strip.amounts[row], strip.count);
    }
}

static int32_t most_amount(Fixed16 strength, int32_t limit)
{
    return fixed_multiply(int_min(strength, FIXED16_ONE), limit, 16);
}

/* A smoothstep wave from 0 to 256 and back, with a period of 4096. It keeps to 16-bit products,
 * which a compiler can vectorise. */
static inline int32_t wave(int32_t phase)
{
    uint16_t rise = (uint16_t)(int_abs((int16_t)((phase & 4095) - 2048)) >> 4);
    return (uint16_t)((uint32_t)(uint16_t)(rise * rise) * (uint16_t)(3072 - 16 * rise) >> 16);
}

static void map_mist(ShadeStrip *strip, const View *view)
{
    /* The mist turns with the view, so that it seems to hang in the world. */
    const int32_t turn = -fixed_multiply(view->pose.yaw % FIXED16(360), FIXED16(16384.0 / 360), 32);
    const int32_t time = (int32_t)(view->milliseconds / 8 % 8192);
    const uint16_t most = (uint16_t)(most_amount(view->air.mist, FADE_FULL * 3 / 4) * 65536 / 768);
    const int32_t count = strip->count;
    int16_t phases[2][STRIP_COLUMNS];
    for (int32_t i = 0; i < count; i++) {
        int32_t x = strip->x[i] + turn + time + 16384;
        phases[0][i] = (int16_t)(x / 2 + time);
        phases[1][i] = (int16_t)(3 * wave(x) - x);
    }
    for (int32_t row = 0; row < strip->rows; row++) {
        const int32_t y = strip->y[row];
        for (int32_t i = 0; i < count; i++) {
            uint16_t banks = (uint16_t)(256 + wave(phases[0][i] + y) + wave(phases[1][i] + 2 * y));
            strip->amounts[row][i] = (uint8_t)((uint32_t)most * banks >> 16);
        }
    }
}

void filter_mist(const Band *band, const FilterGrid *grid, const FadeTable *fade, const View *view,
                 Rect screen)
{
    shade_band(band, grid, fade, view, screen, map_mist);
}

/* The square of the distance from the middle of the screen, which is 256 at its edge. */
static inline int32_t square_from_middle(int32_t position)
{
    enum { AWAY_BITS = 8 };
    const int32_t away =
        int_min(int_abs(position - SCREEN_MIDDLE), SCREEN_MIDDLE) >> (SCREEN_BITS - 1 - AWAY_BITS);
    return away * away >> AWAY_BITS;
}

static void map_edges(ShadeStrip *strip, const View *view)
{
    enum { CLEAR = 94, DARKEST = 400 }; /* squares: where the fade starts, and its length */
    const uint16_t most = (uint16_t)(most_amount(view->air.edge_fade, FADE_FULL) * 65536 / DARKEST);
    const int32_t count = strip->count;
    int16_t squares[STRIP_COLUMNS];
    for (int32_t i = 0; i < count; i++)
        squares[i] = (int16_t)(square_from_middle(strip->x[i]) - CLEAR);
    for (int32_t row = 0; row < strip->rows; row++) {
        const int16_t square = (int16_t)square_from_middle(strip->y[row]);
        for (int32_t i = 0; i < count; i++)
            strip->amounts[row][i] =
                (uint8_t)((uint32_t)most *
                              (uint16_t)int_clamp((int16_t)(squares[i] + square), 0, DARKEST) >>
                          16);
    }
}

void filter_edges(const Band *band, const FilterGrid *grid, const FadeTable *fade, const View *view,
                  Rect screen)
{
    shade_band(band, grid, fade, view, screen, map_edges);
}
