/* The sun's arc across the sky: half a great circle, from DAWN_HOUR to DUSK_HOUR. */
#pragma once

#include "data/import/scene/scene.h"

/* The index of the lamp that moves with the day: the brightest sun above the horizon. Or -1. */
int sun_arc_find_sun(const Scene *scene);

/* The whole hour at which the arc passes through `sun`: before noon if that is to the east. */
int sun_arc_start_hour(const SceneLamp *sun);

/* `sun` as it stands at another hour. */
SceneLamp sun_arc_sun_at(const SceneLamp *sun, int hour);
