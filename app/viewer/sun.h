/* The time of day, and all that follows from it. */
#pragma once

#include "app/viewer/dimmers.h"
#include "data/level/daylight.h"
#include "render/view/view.h"

typedef struct Sun {
    Fixed24 hours;       /* from 0 to DAY_HOURS */
    Fixed24 pace;        /* hours a tick, while the day runs by itself */
    Fixed24 sweep;       /* hours that it has yet to go, */
    int32_t sweep_ticks; /* in so many ticks */
    Daylight light;
    Vector rise, noon; /* Fixed30: toward it at dawn and at noon; zero if the level has no sun */
} Sun;

/* Stands still at the level's own hour. */
Sun sun_create(Dimmers *dimmers);

/* `hours` may be before or after the day. */
void sun_set(Sun *sun, Dimmers *dimmers, Fixed24 hours);

void sun_tick(Sun *sun, Dimmers *dimmers);

/* Sets the view's sky and tints its fog. Returns the sun's flare. */
Flare sun_light_view(const Sun *sun, View *view);
