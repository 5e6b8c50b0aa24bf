/* Everything that lights a sheet, except what has bounced. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"
#include "data/bake/light/direct/light_sources.h"

/* What all sheets are lit with. */
typedef struct Rig {
    const Draft *draft;
    const Obstacles *obstacles;
    const Curves *curves;
    const Sources *sources;
} Rig;

/* Adds to the KIN list of a lit surface at one berth, and fills its mirror unless that is NULL.
 * Returns a lamp that lost noticeable light there to PATH_STEP_LIMIT, or NULL. */
const SceneLamp *direct_light(const Rig *rig, const Berth *berth, KinList *list, Mirror *mirror);
