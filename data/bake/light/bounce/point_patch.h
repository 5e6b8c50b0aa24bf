/* Bounced light for sample points. It varies gently, so it is gathered at a few of them, the
 * anchors, each with a node for each way that a shadow point faces. They give none off. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

void point_patch_place(RadiosityPatch *patch, const SampleGrid *samples);

static inline Point point_patch_facing(int node)
{
    Point facing = {0};
    facing.axis[node % PROBE_SAMPLES / 2] = node % 2 ? -1 : 1;
    return facing;
}

/* Adds what it has taken to `list`. */
void point_patch_pack(const RadiosityPatch *patch, const SamplePoint *sample_points, KinList *list);
