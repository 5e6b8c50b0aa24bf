#include "render/effects/fade.h"

#include "render/view/palette.h"

static uint32_t mix(uint32_t from, uint32_t to, uint32_t row)
{
    return (from * (FADE_ROWS - row) + to * row) / FADE_ROWS;
}

void fade_set_colour(FadeTable *fade, const Colours *colours, Rgb colour)
{
    if (fade->is_made && __builtin_memcmp(&fade->colour, &colour, sizeof colour) == 0)
        return;
    fade->colour = colour;
    fade->is_made = true;
    for (int pixel = 0; pixel < 256; pixel++) {
        Rgb from = colours->screen[pixel];
        fade->rows[0][pixel] = (uint8_t)pixel;
        for (uint32_t row = 1; row <= FADE_ROWS; row++)
            fade->rows[row][pixel] = pixel == CLEAR_PIXEL
                                         ? CLEAR_PIXEL
                                         : nearest_in_cube(colours, mix(from.red, colour.red, row),
                                                           mix(from.green, colour.green, row),
                                                           mix(from.blue, colour.blue, row));
    }
}
