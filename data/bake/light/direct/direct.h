/* Direct lighting of one surface: every lamp with its shadows, ambient occlusion and minimum light.
 * Bounced light is added later, by the radiosity solver. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"
#include "data/bake/light/direct/light_sources.h"

/* The read-only data with which all surfaces are lit. */
typedef struct LightInputs {
    const Draft *draft;
    const Occluders *occluders;
    const SmoothNormals *smooth_normals;
    const LightSources *sources;
} LightInputs;

/* Adds the direct light on one surface pose to its KIN list, and sets up its radiosity patch unless
 * that is NULL. Returns a lamp that lost noticeable light there to PATH_STEP_LIMIT, or NULL. */
const SceneLamp *direct_light(const LightInputs *inputs, const SurfacePose *pose, KinList *list,
                              RadiosityPatch *patch);
