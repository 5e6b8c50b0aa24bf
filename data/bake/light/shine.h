/* The light that one source casts straight onto one sheet. */
#pragma once

#include "data/bake/light/layer.h"
#include "data/bake/light/sources.h"

/* A quick test: if it fails, no light arrives. */
bool shine_can_reach(const Source *source, const Samples *samples);

/* Sets `values` within the patch it returns, which is empty if no light arrives. */
Patch shine_cast(const Source *source, Samples *samples, const Obstacles *obstacles, float *values);
