/* The palette of the bundled textures: ramps of one hue each. Most lie where Quake's palette has
 * much the same hue, so an editor that insists on that palette still shows a likeness. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/import/quake/textures/palette.h"

typedef enum PaletteRamp {
    RAMP_GREY,
    RAMP_WOOD,
    RAMP_SLATE,
    RAMP_LEAF,
    RAMP_RED,
    RAMP_OCHRE,
    RAMP_CLAY,
    RAMP_SAND,
    RAMP_LIME,
    RAMP_TEAL,
    RAMP_SEA,
    RAMP_SKY,
    RAMP_CLOUD,
    RAMP_FIRE, /* this ramp and those after it are fullbright */
    RAMP_GREEN_GLASS,
    RAMP_BLUE_GLASS,
    RAMP_RED_GLASS,
    RAMP_COUNT
} PaletteRamp;

/* The palette index for `tone`, which runs from 0 for dark to 1 for light, and is clamped. */
uint8_t ramp_index(PaletteRamp ramp, double tone);

/* The colour that `tone` stands for, with channels up to 255. */
Point ramp_colour(PaletteRamp ramp, double tone);

Point colour_mix(Point from, Point to, double part);
Rgb colour_round(Point colour);

/* The palette index, on the ramps from `first` to `last`, whose colour is nearest to `colour`. */
uint8_t ramp_nearest_index(Point colour, PaletteRamp first, PaletteRamp last);

QuakePalette lighthouse_palette(void);
