#include "render/palette.h"

void palette_set(Palette *palette, const Rgb colours[256], bool vga)
{
    for (int i = 0; i < 256; i++) {
        const uint32_t channels[3] = {colours[i].blue, colours[i].green, colours[i].red};
        palette->xrgb[i] = 0;
        for (int c = 0; c < 3; c++) {
            uint32_t shown = vga ? (channels[c] & 0xFC) | channels[c] >> 6 : channels[c];
            palette->planes[c][i] = (uint8_t)shown;
            palette->xrgb[i] |= shown << 8 * c;
        }
    }
}
