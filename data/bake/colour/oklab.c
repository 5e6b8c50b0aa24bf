#include "data/bake/colour/oklab.h"

#include <math.h>

enum { LINEAR_STEPS = 4095 }; /* steps of linear light: enough that every sRGB value has one */

static float linear_of[256];
static uint8_t channel_of[LINEAR_STEPS + 1];

__attribute__((constructor)) static void fill_tables(void)
{
    for (int i = 0; i < 256; i++) {
        double value = i / 255.0;
        linear_of[i] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    for (int i = 0, channel = 0; i <= LINEAR_STEPS; i++) {
        while (channel < 255 &&
               (linear_of[channel] + linear_of[channel + 1]) / 2 < (float)i / LINEAR_STEPS)
            channel++;
        channel_of[i] = (uint8_t)channel;
    }
}

float srgb_to_linear(uint8_t channel)
{
    return linear_of[channel];
}

uint8_t srgb_from_linear(float light)
{
    return channel_of[int_clamp((int)(light * LINEAR_STEPS + 0.5F), 0, LINEAR_STEPS)];
}

Oklab oklab_from_rgb(Rgb colour)
{
    return oklab_from_linear(linear_of[colour.red], linear_of[colour.green],
                             linear_of[colour.blue]);
}

Rgb oklab_to_rgb(Oklab colour)
{
    float lightness = colour.axis[0], a = colour.axis[1], b = colour.axis[2];
    float l = powf(lightness + 0.3963377774F * a + 0.2158037573F * b, 3);
    float m = powf(lightness - 0.1055613458F * a - 0.0638541728F * b, 3);
    float s = powf(lightness - 0.0894841775F * a - 1.2914855480F * b, 3);
    return (Rgb){srgb_from_linear(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s),
                 srgb_from_linear(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s),
                 srgb_from_linear(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s)};
}
