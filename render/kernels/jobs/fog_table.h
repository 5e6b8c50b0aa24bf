/* The amount of fog at each depth. */
#pragma once

#include "render/kernels/jobs/visible_surface.h"

enum { FOG_STEPS = 512 };

/* An amount runs from 0 to FADE_FULL. */
typedef struct FogTable {
    Fixed16 density, horizon;       /* those of the Air that the table was made for */
    int shift;                      /* a depth in units, shifted right by this, is a step */
    int32_t clear;                  /* the depth, in units, within which there is no fog */
    int32_t sky;                    /* the amount on the sky */
    uint8_t amounts[FOG_STEPS + 4]; /* by step; a vector kernel reads four bytes to get one */
} FogTable;

static inline bool fog_reaches(const FogTable *fog, const VisibleSurface *visible)
{
    return visible->is_dome || visible->farthest >= fog->clear;
}
