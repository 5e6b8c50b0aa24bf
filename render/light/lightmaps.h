/* Lightmaps that follow their lamps. A surface's lightmap is the total of its KIN list: the baked
 * strength of each lamp at each sample, times that lamp's colour now. A lightmap is brought up to
 * date only when it is asked for, by adding what has changed. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/view/view.h"

typedef struct Lightmaps Lightmaps;

enum { TOTAL_FRACTION_BITS = 12 };

/* A clock numbers the changes to lamps and gates, and starts over after this many. That takes hours
 * of play, and is still within a test's reach. */
enum { LAMP_CLOCK_LIMIT = 1 << 24 };

/* The light at one sample, in red, green and blue, with TOTAL_FRACTION_BITS. It is never clamped,
 * and wraps if it must, so that taking a lamp away leaves exactly what was there before. Read it as
 * signed. */
typedef struct LightTotal {
    uint32_t channel[3];
} LightTotal;

/* Lives in `arena` and borrows `level`. Returns NULL if the arena is full. */
Lightmaps *lightmaps_create(Arena *arena, const Level *level);

/* Changes a lamp, and with it the light that it bounces. No channel is beyond +-LAMP_COLOUR_LIMIT.
 * A LAMP_BOUNCE only follows its lamps, so setting one does nothing. */
void lightmaps_set_lamp(Lightmaps *lightmaps, uint32_t lamp, LampColour colour);

/* Opens the gates as far as their movers are open in `view`. Until this is called, the movers are
 * as the level starts. */
void lightmaps_follow_movers(Lightmaps *lightmaps, const View *view);

/* A number that changes whenever the light on `surface` does. */
uint32_t lightmaps_surface_version(Lightmaps *lightmaps, uint32_t surface);

/* A number that changes whenever any lamp or gate does. */
uint32_t lightmaps_version(const Lightmaps *lightmaps);

/* What each unit of a KIN entry's strength adds to the totals now. For a coarse entry it is a
 * sixteenth of that. */
LampColour lightmaps_weight(const Lightmaps *lightmaps, const Kin *kin);

/* A lit surface's lightmap, row by row. Threads may ask for different surfaces at once. */
const LightTotal *lightmaps_totals(Lightmaps *lightmaps, uint32_t surface);
