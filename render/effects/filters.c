#include "render/effects/filters.h"

#include "render/kernels/kernel.h"

/* A shade map gives each cell of a band an amount to fade by. A cell is a block, or in a small
 * frame a quarter of one. The map is made a strip at a time, and is never stored whole. */
enum { STRIP_CELLS = 64, CELL_ROWS_LIMIT = 2 * BAND_HEIGHT / BLOCK_HEIGHT };

/* Places are the middles of cells, in 4096ths of the screen. */
typedef struct ShadeStrip {
    int32_t count, rows;
    int32_t x[STRIP_CELLS], y[CELL_ROWS_LIMIT];
    uint8_t amounts[CELL_ROWS_LIMIT][STRIP_CELLS];
} ShadeStrip;

typedef void ShadeMap(ShadeStrip *strip, const View *view);

static void fade_small_cells(const Band *band, const FadeTable *fade, uint8_t *pixels,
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

static void shade_band(const Band *band, const FadeTable *fade, const View *view, Rect screen,
                       ShadeMap *map)
{
    const int32_t width = BLOCK_WIDTH >> band->is_small, height = BLOCK_HEIGHT >> band->is_small;
    const uint32_t scale[2] = {(1U << 24) / (uint32_t)screen.right,
                               (1U << 24) / (uint32_t)screen.bottom};
    ShadeStrip strip;
    strip.rows = BAND_HEIGHT / height;
    for (int32_t row = 0; row < strip.rows; row++)
        strip.y[row] =
            (int32_t)((uint32_t)(band->top + row * height + height / 2) * scale[1] >> 12);
    for (int32_t x = 0; x < screen.right; x += STRIP_CELLS * width) {
        strip.count = int_min((screen.right - x + width - 1) / width, STRIP_CELLS);
        for (int32_t i = 0; i < strip.count; i++)
            strip.x[i] = (int32_t)((uint32_t)(x + i * width + width / 2) * scale[0] >> 12);
        map(&strip, view);
        for (int32_t row = 0; row < strip.rows; row++) {
            uint8_t *pixels = band->pixels + (ptrdiff_t)row * height * band->pitch + x;
            if (band->is_small)
                fade_small_cells(band, fade, pixels, strip.amounts[row], strip.count);
            else
                band->kernel->fade_blocks(pixels, band->pitch, fade, strip.amounts[row],
                                          strip.count);
        }
    }
}

static int32_t most_amount(Fixed16 strength, int32_t limit)
{
    return fixed_multiply(int_min(strength, FIXED16_ONE), limit, 16);
}

/* A smooth wave from 0 to 256 and back, every 4096. */
static inline int32_t wave(int32_t phase)
{
    uint16_t rise = (uint16_t)(int_abs((int16_t)((phase & 4095) - 2048)) >> 4);
    return (uint16_t)((uint32_t)(uint16_t)(rise * rise) * (uint16_t)(3072 - 16 * rise) >> 16);
}

static void map_mist(ShadeStrip *strip, const View *view)
{
    /* It turns with the view, so that it seems to hang in the world. */
    const int32_t turn = -fixed_multiply(view->pose.yaw % FIXED16(360), FIXED16(16384.0 / 360), 32);
    const int32_t time = (int32_t)(view->milliseconds / 8 % 8192);
    const uint16_t most = (uint16_t)(most_amount(view->air.mist, FADE_FULL * 3 / 4) * 65536 / 768);
    const int32_t count = strip->count;
    int16_t phases[2][STRIP_CELLS];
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

void filter_mist(const Band *band, const FadeTable *fade, const View *view, Rect screen)
{
    shade_band(band, fade, view, screen, map_mist);
}

static inline int32_t square_from_middle(int32_t place)
{
    const int32_t away = int_min(int_abs(place - 2048), 2048) >> 3;
    return away * away >> 8;
}

static void map_edges(ShadeStrip *strip, const View *view)
{
    enum { CLEAR = 94, DARKEST = 400 };
    const uint16_t most = (uint16_t)(most_amount(view->air.edge_fade, FADE_FULL) * 65536 / DARKEST);
    const int32_t count = strip->count;
    int16_t squares[STRIP_CELLS];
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

void filter_edges(const Band *band, const FadeTable *fade, const View *view, Rect screen)
{
    shade_band(band, fade, view, screen, map_edges);
}
