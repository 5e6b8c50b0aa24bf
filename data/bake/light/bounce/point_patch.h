/* Bounced light for spots. It varies gently, so it is gathered at a few of them, the anchors, each
 * with a node for each way that a probe faces. They give none off. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

void spot_mirror_place(Mirror *mirror, const Samples *samples);

static inline Point spot_mirror_facing(int node)
{
    Point facing = {0};
    facing.axis[node % PROBE_SAMPLES / 2] = node % 2 ? -1 : 1;
    return facing;
}

/* Adds what it has taken to `list`. */
void spot_mirror_pack(const Mirror *mirror, const Spot *spots, KinList *list);
