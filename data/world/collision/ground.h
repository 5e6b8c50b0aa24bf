/* Ground snapping and stair stepping: keeps a walking body on the ground, up and down steps and
 * over the crests of slopes. */
#pragma once

#include "data/world/collision/slide.h"

/* Sweeps down by `reach`. The hit's normal is that of the ground, or zero if it found nothing to
 * stand on. */
SweepHit ground_find(const TraceContext *trace, Vector from, Fixed16 reach);

/* Moves a body that is on the ground for one tick, which may end in the air. Returns how far steps
 * lifted it, for the eye to smooth out; that is negative going down. */
Fixed16 ground_walk(const TraceContext *trace, BodyMotion *motion);
