#include "data/lighthouse/palette.h"

typedef struct RampLayout {
    int darkest, lightest; /* palette indices */
    Point stops[3];        /* dark, middle and light */
} RampLayout;

static const RampLayout RAMPS[RAMP_COUNT] = {
    [RAMP_GREY] = {0, 15, {{{16, 15, 14}}, {{106, 100, 94}}, {{190, 182, 168}}}},
    [RAMP_WOOD] = {16, 31, {{{26, 16, 10}}, {{100, 66, 40}}, {{176, 130, 82}}}},
    [RAMP_SLATE] = {32, 47, {{{18, 20, 26}}, {{70, 78, 92}}, {{140, 150, 164}}}},
    [RAMP_LEAF] = {48, 63, {{{12, 26, 18}}, {{56, 86, 40}}, {{140, 156, 72}}}},
    [RAMP_RED] = {64, 79, {{{44, 12, 14}}, {{134, 36, 32}}, {{208, 76, 58}}}},
    [RAMP_OCHRE] = {80, 95, {{{56, 38, 14}}, {{152, 112, 44}}, {{232, 196, 108}}}},
    [RAMP_CLAY] = {96, 111, {{{48, 24, 16}}, {{140, 72, 44}}, {{208, 136, 92}}}},
    [RAMP_SAND] = {112, 127, {{{84, 70, 54}}, {{154, 132, 102}}, {{216, 196, 160}}}},
    [RAMP_LIME] = {175, 160, {{{146, 134, 116}}, {{192, 183, 166}}, {{226, 221, 208}}}},
    [RAMP_TEAL] = {191, 176, {{{10, 28, 34}}, {{38, 92, 102}}, {{110, 168, 166}}}},
    [RAMP_SEA] = {223, 208, {{{14, 46, 82}}, {{36, 92, 136}}, {{132, 176, 204}}}},
    [RAMP_SKY] = {159, 128, {{{62, 114, 190}}, {{126, 170, 218}}, {{214, 222, 228}}}},
    [RAMP_CLOUD] = {207, 192, {{{142, 160, 194}}, {{204, 206, 218}}, {{252, 246, 234}}}},
    [RAMP_FIRE] = {224, 239, {{{96, 24, 4}}, {{236, 142, 40}}, {{255, 246, 200}}}},
    [RAMP_GREEN_GLASS] = {240, 243, {{{16, 132, 52}}, {{70, 224, 104}}, {{204, 255, 208}}}},
    [RAMP_BLUE_GLASS] = {244, 247, {{{40, 84, 216}}, {{106, 158, 255}}, {{212, 232, 255}}}},
    [RAMP_RED_GLASS] = {248, 252, {{{160, 12, 12}}, {{255, 64, 48}}, {{255, 208, 184}}}},
};

static double saturate(double tone)
{
    return fmin(fmax(tone, 0), 1);
}

static int steps_of(PaletteRamp ramp)
{
    return int_abs(RAMPS[ramp].lightest - RAMPS[ramp].darkest);
}

uint8_t ramp_index(PaletteRamp ramp, double tone)
{
    const RampLayout *layout = &RAMPS[ramp];
    return (uint8_t)(layout->darkest +
                     lround(saturate(tone) * (layout->lightest - layout->darkest)));
}

Point ramp_colour(PaletteRamp ramp, double tone)
{
    int half = tone > 0.5;
    const Point *stops = &RAMPS[ramp].stops[half];
    return colour_mix(stops[0], stops[1], 2 * saturate(tone) - half);
}

Point colour_mix(Point from, Point to, double part)
{
    return point_along(from, point_subtract(to, from), part);
}

Rgb colour_round(Point colour)
{
    Vector whole = point_fixed(colour, 0);
    return (Rgb){whole.x, whole.y, whole.z};
}

uint8_t ramp_nearest_index(Point colour, PaletteRamp first, PaletteRamp last)
{
    uint8_t best = 0;
    double least = INFINITY;
    for (PaletteRamp ramp = first; ramp <= last; ramp++)
        for (int step = 0; step <= steps_of(ramp); step++) {
            double tone = (double)step / steps_of(ramp);
            Point miss = point_subtract(ramp_colour(ramp, tone), colour);
            if (point_dot(miss, miss) < least) {
                least = point_dot(miss, miss);
                best = ramp_index(ramp, tone);
            }
        }
    return best;
}

QuakePalette lighthouse_palette(void)
{
    QuakePalette palette = quake_palette();
    for (PaletteRamp ramp = 0; ramp < RAMP_COUNT; ramp++)
        for (int step = 0; step <= steps_of(ramp); step++) {
            double tone = (double)step / steps_of(ramp);
            palette.colours[ramp_index(ramp, tone)] = colour_round(ramp_colour(ramp, tone));
        }
    return palette;
}
