#include "render/effects/rain.h"

#include "data/math/hash.h"

enum {
    LANES = 400,
    SLANT_BITS = 3,
    DROPS_HIGH = 12,   /* this many drops, end to end, would fill the screen's height */
    LEAST_SPACING = 8, /* in lengths of a drop */
};

_Static_assert(LANES * 2 <= DROP_LIMIT && DROPS_HIGH + 1 <= 2 * LEAST_SPACING,
               "a lane shows two drops at most");

void rain_begin(Rain *rain, const View *view, Rect screen)
{
    const int32_t lanes = fixed_multiply(int_min(view->air.rain, FIXED16_ONE), LANES, 16);
    const int32_t length = screen.bottom / DROPS_HIGH + 2;
    rain->screen = screen;
    rain->length = length;
    rain->count = 0;
    for (int32_t lane = 0; lane < lanes; lane++) {
        const uint32_t hash = hash_word(hash_word(0, (uint32_t)lane), (uint32_t)lane);
        const uint32_t period = (uint32_t)length * (LEAST_SPACING + (hash >> 28));
        const uint32_t fallen =
            (view->milliseconds & 0xFFFF) * (uint32_t)screen.bottom / (300 + (hash >> 20 & 255));
        const uint32_t x =
            (hash & 0xFFFF) * (uint32_t)(screen.right + (screen.bottom >> SLANT_BITS)) >> 16;
        for (int32_t y = (int32_t)((fallen + (hash >> 8)) % period) - length; y < screen.bottom;
             y += (int32_t)period)
            rain->drops[rain->count++] = (RainDrop){(int16_t)x, (int16_t)y};
    }
}

/* A drop grows brighter toward its foot. */
static void draw_drop(const Rain *rain, RainDrop drop, const FadeTable *to_white, const Band *band,
                      int32_t bottom)
{
    const int32_t last = rain->screen.bottom / 720; /* the drop's width, less 1 */
    const uint32_t room = (uint32_t)int_max(rain->screen.right - last, 0);
    const int32_t top = int_max(drop.y, band->top);
    const Fixed16 growth = FIXED16(8) / rain->length;
    const ptrdiff_t pitch = band->pitch;
    Fixed16 shade = FIXED16(2) + growth * (top - drop.y);
    uint8_t *row = band->pixels + (top - band->top) * pitch;
    for (int32_t y = top, end = int_min(drop.y + rain->length, bottom); y < end;
         y++, row += pitch, shade += growth) {
        const int32_t left = drop.x - (y >> SLANT_BITS);
        const uint8_t *table = to_white->rows[shade >> 16];
        if ((uint32_t)left >= room)
            continue;
        for (int32_t x = left; x <= left + last; x++)
            row[x] = table[row[x]];
    }
}

void rain_draw(const Rain *rain, const FadeTable *to_white, const Band *band)
{
    const int32_t bottom = int_min(band->top + BAND_HEIGHT, rain->screen.bottom);
    const int32_t highest = band->top - rain->length + 1;
    uint16_t here[DROP_LIMIT];
    int32_t count = 0;
    for (int32_t i = 0; i < rain->count; i++) { /* with no branch, since none could be predicted */
        here[count] = (uint16_t)i;
        count += (uint32_t)(rain->drops[i].y - highest) < (uint32_t)(bottom - highest);
    }
    for (int32_t i = 0; i < count; i++)
        draw_drop(rain, rain->drops[here[i]], to_white, band, bottom);
}
