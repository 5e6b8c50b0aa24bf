#include "render/air/filters.h"

#include "data/math/hash.h"
#include "render/air/shade_map.h"

/* Turns pixels into 4096ths of the screen, or of its height. */
typedef struct Sheet {
    int32_t scale[2]; /* with 12 fraction bits */
    int32_t drift[2];
    int32_t most; /* amount */
} Sheet;

static int32_t most_amount(Fixed16 strength, int32_t limit)
{
    return fixed_multiply(int_min(strength, FIXED16_ONE), limit, 16);
}

/* A smooth wave from 0 to 256 and back, every 4096. */
static inline int32_t wave(int32_t phase)
{
    int32_t rise = int_abs((phase & 4095) - 2048) >> 3;
    return rise * rise * (768 - 2 * rise) >> 16;
}

static inline int32_t mist_at(const void *context, int32_t x, int32_t y)
{
    const Sheet *sheet = context;
    int32_t across = (int32_t)((uint32_t)x * (uint32_t)sheet->scale[0] >> 12) + sheet->drift[0];
    int32_t down = y * sheet->scale[1] >> 12;
    int32_t banks =
        wave(across / 2 + down + sheet->drift[1]) + wave(2 * down - across + 3 * wave(across));
    return sheet->most * (256 + banks) / 768;
}

void filter_mist(const Band *band, const Fade *fade, const View *view, Rect screen)
{
    /* It turns with the view, so that it seems to hang in the world. */
    int32_t turn = -fixed_multiply(view->pose.yaw % FIXED16(360), FIXED16(16384.0 / 360), 32);
    int32_t time = (int32_t)(view->milliseconds / 8 % 8192);
    Sheet sheet = {{(1 << 24) / screen.right, (1 << 24) / screen.bottom},
                   {turn + time + 16384, time},
                   most_amount(view->air.mist, FADE_FULL * 3 / 4)};
    for (int32_t x = 0; x < screen.right; x += TILE_WIDTH)
        shade_tile(band, fade, mist_at, &sheet, x, NULL);
}

static inline int32_t edge_at(const void *context, int32_t x, int32_t y)
{
    const Sheet *sheet = context;
    int32_t across = (int32_t)((uint32_t)x * (uint32_t)sheet->scale[0] >> 12) - 2048;
    int32_t down = (y * sheet->scale[1] >> 12) - 2048;
    int32_t beyond =
        int_clamp(((across >> 3) * (across >> 3) + (down >> 3) * (down >> 3) - 24000) >> 8, 0, 400);
    return beyond * sheet->most / 400;
}

void filter_edges(const Band *band, const Fade *fade, const View *view, Rect screen)
{
    Sheet sheet = {{(1 << 24) / screen.right, (1 << 24) / screen.bottom},
                   .most = most_amount(view->air.edge_fade, FADE_FULL)};
    for (int32_t x = 0; x < screen.right; x += TILE_WIDTH)
        shade_tile(band, fade, edge_at, &sheet, x, NULL);
}

/* Each lane of rain slants down the screen, with drops at its own spacing and speed. */
void filter_rain(const Band *band, const Fade *fade, const View *view, Rect screen)
{
    enum { LANES = 400, SLANT_BITS = 3 };
    const int32_t length = screen.bottom / 12 + 2;
    const int32_t thickness = 1 + screen.bottom / 720;
    const int32_t rows = int_min(BAND_HEIGHT, screen.bottom - band->top);
    for (uint32_t lane = 0; lane < (uint32_t)most_amount(view->air.rain, LANES); lane++) {
        uint32_t luck = hash_word(hash_word(0, lane), lane);
        uint32_t period = (uint32_t)length * (8 + (luck >> 28));
        uint32_t fallen =
            (view->milliseconds & 0xFFFF) * (uint32_t)screen.bottom / (300 + (luck >> 20 & 255));
        int32_t start =
            (int32_t)((luck & 0xFFFF) * (uint32_t)(screen.right + (screen.bottom >> SLANT_BITS)) >>
                      16);
        uint32_t along = ((uint32_t)band->top + (luck >> 8) + period - fallen % period) % period;
        if (along >= (uint32_t)length && along + BAND_HEIGHT <= period)
            continue;
        for (int32_t row = 0; row < rows; row++, along = along + 1 == period ? 0 : along + 1) {
            int32_t left = start - ((band->top + row) >> SLANT_BITS);
            if (along >= (uint32_t)length || left < 0 || left + thickness > screen.right)
                continue;
            const uint8_t *table = fade->rows[2 + along * 8 / (uint32_t)length];
            for (uint8_t *pixel = band->pixels + row * band->pitch + left, *end = pixel + thickness;
                 pixel < end; pixel++)
                *pixel = table[*pixel];
        }
    }
}
