/* The switch, dimmer and colour of every lamp. They are numbered as the level's lamps are, and then
 * as its travelling ones. */
#pragma once

#include "render/light/lightmaps.h"

typedef struct Dimmer Dimmer;

typedef struct Dimmers {
    const Level *level;
    Lightmaps *lamps;
    Dimmer *each;
    uint32_t count;
    uint32_t milliseconds;
    bool is_stilled; /* no lamp flickers */
} Dimmers;

/* It only measures if the arena is full. */
void dimmers_create(Dimmers *dimmers, Arena *arena, const Level *level, Lightmaps *lamps);

/* Both are of one level. */
void dimmers_copy(Dimmers *dimmers, const Dimmers *from);

/* Sets each lamp as it is set in `old`, if it stands as it did there and has the same colour. */
void dimmers_take_over(Dimmers *dimmers, const Dimmers *old);

const char *dimmers_name(const Level *level, uint32_t lamp);

/* `level` is a part of the lamp's own brightness. */
void dimmers_set_level(Dimmers *dimmers, uint32_t lamp, Fixed16 level);
Fixed16 dimmers_level(const Dimmers *dimmers, uint32_t lamp);

/* Each channel is up to COLOUR_ONE. */
void dimmers_set_colour(Dimmers *dimmers, uint32_t lamp, LampColour colour);

/* What the time of day multiplies each channel by, where COLOUR_ONE leaves it as it is. Up to twice
 * that. */
void dimmers_set_daylight(Dimmers *dimmers, uint32_t lamp, LampColour daylight);

/* Brings the lamps that flicker up to this time. */
void dimmers_advance(Dimmers *dimmers, uint32_t milliseconds);

/* All of that together. */
LampColour dimmers_shine(const Dimmers *dimmers, uint32_t lamp);
