/* The light that a view carries itself: the hand lamp, lamps on paths, and flares. */
#pragma once

#include "app/viewer/dimmers.h"
#include "render/view/view.h"

typedef struct Beams {
    DynamicLamp dynamic_lamps[DYNAMIC_LAMP_LIMIT];
    Flare flares[FLARE_LIMIT];
    bool has_hand_lamp;
} Beams;

/* Gives `view`, which has its pose and time, the nearest of each. It borrows them until the next
 * call. `sun` is the sun's flare, whose strength may be 0. */
void beams_light_view(Beams *beams, const Dimmers *dimmers, Flare sun, View *view);
