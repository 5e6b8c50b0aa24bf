#include "data/levels/inks.h"

#include <math.h>

typedef struct RampLayout {
    int darkest, lightest; /* palette indices */
    Rgb stops[3];          /* dark, middle and light */
} RampLayout;

static const RampLayout RAMPS[RAMP_COUNT] = {
    [RAMP_GREY] = {0, 15, {{0, 0, 0}, {112, 110, 108}, {226, 224, 218}}},
    [RAMP_WOOD] = {16, 31, {{26, 16, 10}, {104, 68, 40}, {180, 132, 82}}},
    [RAMP_SLATE] = {32, 47, {{20, 22, 28}, {78, 84, 98}, {146, 154, 168}}},
    [RAMP_LEAF] = {48, 63, {{12, 26, 14}, {58, 92, 38}, {140, 164, 72}}},
    [RAMP_RED] = {64, 79, {{40, 10, 12}, {132, 32, 30}, {204, 72, 56}}},
    [RAMP_OCHRE] = {80, 95, {{48, 32, 10}, {148, 108, 36}, {232, 196, 96}}},
    [RAMP_CLAY] = {96, 111, {{44, 20, 14}, {142, 70, 42}, {214, 138, 90}}},
    [RAMP_SAND] = {112, 127, {{52, 42, 32}, {144, 122, 94}, {218, 198, 160}}},
    [RAMP_LIME] = {175, 160, {{116, 106, 92}, {182, 174, 158}, {228, 224, 212}}},
    [RAMP_TEAL] = {191, 176, {{10, 28, 32}, {40, 98, 104}, {116, 176, 172}}},
    [RAMP_SKY] = {143, 128, {{92, 144, 214}, {166, 196, 232}, {246, 244, 240}}},
    [RAMP_SEA] = {223, 208, {{16, 52, 92}, {40, 100, 146}, {150, 196, 214}}},
    [RAMP_FIRE] = {224, 239, {{110, 16, 0}, {248, 146, 32}, {255, 248, 204}}},
    [RAMP_GREEN_GLASS] = {240, 243, {{16, 132, 52}, {70, 224, 104}, {204, 255, 208}}},
    [RAMP_BLUE_GLASS] = {244, 246, {{48, 100, 232}, {116, 168, 255}, {212, 232, 255}}},
    [RAMP_RED_GLASS] = {248, 252, {{160, 12, 12}, {255, 64, 48}, {255, 208, 184}}},
};

uint8_t ink(Ramp ramp, double tone)
{
    const RampLayout *layout = &RAMPS[ramp];
    return (uint8_t)(layout->darkest +
                     lround(fmin(fmax(tone, 0), 1) * (layout->lightest - layout->darkest)));
}

static uint8_t mix(uint8_t from, uint8_t to, double portion)
{
    return (uint8_t)lround(from + (to - from) * portion);
}

QuakePalette ink_palette(void)
{
    QuakePalette palette = quake_palette();
    for (Ramp ramp = 0; ramp < RAMP_COUNT; ramp++) {
        int steps = int_abs(RAMPS[ramp].lightest - RAMPS[ramp].darkest);
        for (int step = 0; step <= steps; step++) {
            double tone = (double)step / steps;
            int half = tone > 0.5;
            const Rgb *stops = &RAMPS[ramp].stops[half];
            double portion = 2 * tone - half;
            palette.colours[ink(ramp, tone)] = (Rgb){mix(stops[0].red, stops[1].red, portion),
                                                     mix(stops[0].green, stops[1].green, portion),
                                                     mix(stops[0].blue, stops[1].blue, portion)};
        }
    }
    return palette;
}
