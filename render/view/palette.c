#include "render/view/palette.h"

void palette_set(Palette *palette, const Rgb colours[256], bool vga)
{
    palette->pairs = NULL;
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

/* Takes the 16th root by four square roots, and raises that to a whole power. */
static uint8_t brighten(uint8_t channel, int32_t brightness)
{
    Fixed30 root = fixed_divide(channel, 255, 30), power = FIXED30_ONE;
    for (int halvings = 0; halvings < 4; halvings++)
        root = (Fixed30)wide_square_root((uint64_t)root << 30);
    for (int32_t sixteenths = 16 - brightness; sixteenths > 0; sixteenths--)
        power = fixed_multiply(power, root, 30);
    return (uint8_t)((fixed_multiply(power, 255, 29) + 1) >> 1);
}

void palette_brighten(Rgb shown[256], const Rgb colours[256], int32_t brightness)
{
    uint8_t curve[256];
    for (int i = 0; i < 256; i++)
        curve[i] = brightness ? brighten((uint8_t)i, brightness) : (uint8_t)i;
    for (int i = 0; i < 256; i++)
        shown[i] = (Rgb){curve[colours[i].red], curve[colours[i].green], curve[colours[i].blue]};
}

void palette_pair(Palette *palette, uint64_t pairs[PALETTE_PAIRS])
{
    for (int second = 0; second < 256; second++)
        for (int first = 0; first < 256; first++)
            pairs[second << 8 | first] =
                (uint64_t)palette->xrgb[second] << 32 | palette->xrgb[first];
    palette->pairs = pairs;
}
