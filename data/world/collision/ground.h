/* Keeps a walking body on the ground: up and down steps, and over the brows of slopes. */
#pragma once

#include "data/world/collision/slide.h"

/* Sweeps down by `reach`. The hit's normal is that of the ground, or zero if it found nothing to
 * stand on. */
SweepHit ground_find(const TraceContext *trace, Vector from, Fixed16 reach);

/* One tick of a grounded body's travel, which may end in the air.
 * Returns how far it rose at a stroke, by steps; that is negative going down. */
Fixed16 ground_walk(const TraceContext *trace, BodyMotion *motion);
