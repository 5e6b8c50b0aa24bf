/* Everything that lights a surface, except what has bounced. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"
#include "data/bake/light/direct/light_sources.h"

/* What all surfaces are lit with. */
typedef struct LightInputs {
    const Draft *draft;
    const Occluders *occluders;
    const SmoothNormals *smooth_normals;
    const LightSources *sources;
} LightInputs;

/* Adds to the KIN list of a lit surface at one pose, and fills its patch unless that is NULL.
 * Returns a lamp that lost noticeable light there to PATH_STEP_LIMIT, or NULL. */
const SceneLamp *direct_light(const LightInputs *inputs, const SurfacePose *pose, KinList *list,
                              RadiosityPatch *patch);
