/* Radiosity patches for mesh vertices and light probes. Bounced light varies gently, so it is
 * gathered at only a few sample points, the anchors. Each anchor has a node for each of the six
 * directions of a light probe. These patches receive light, and emit none. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

void point_patch_place(RadiosityPatch *patch, const LightmapGrid *samples);

/* The direction that a node faces: +X, -X, +Y, -Y, +Z or -Z. */
static inline Point point_patch_facing(int node)
{
    Point facing = {0};
    facing.axis[node % PROBE_SAMPLES / 2] = node % 2 ? -1 : 1;
    return facing;
}

/* Blends the light that the patch has received over its sample points, and adds that to `list`. */
void point_patch_pack(const RadiosityPatch *patch, const SamplePoint *sample_points, KinList *list);
