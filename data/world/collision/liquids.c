#include "data/world/collision/liquids.h"

#define MURK (FIXED16_ONE / 4) /* the least density of fog in a liquid */

/* A tiny box is tested, since a point could lie in the seam between two liquid volumes. */
const Liquid *liquid_at(const TraceContext *trace, Vector point)
{
    const Fixed16 half = 2 * SWEEP_SKIN;
    Box box = box_grow((Box){point, point}, vector_make(half, half, half));
    broadphase_cover(trace->broadphase, trace->level, &box);
    for (uint32_t i = 0; i < trace->broadphase->liquid_count; i++) {
        const Liquid *liquid = trace->broadphase->liquids[i];
        if (sweep_meets(trace->level, &liquid->volume, box, (Vector){0}))
            return liquid;
    }
    return NULL;
}

Air liquid_air(const TraceContext *trace, Vector point, Air air)
{
    const Liquid *liquid = liquid_at(trace, point);
    if (liquid) {
        air.fog = int_max(air.fog, MURK);
        air.colour = liquid->colour;
        air.rain = 0;
    }
    return air;
}
