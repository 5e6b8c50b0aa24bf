/* Distance fog. It needs no depth buffer: each patch knows its own depth. */
#pragma once

#include "render/effects/fade.h"
#include "render/kernels/jobs/band.h"
#include "render/view/lights.h"

enum { FOG_STEPS = 512 };

typedef struct FogTable {
    Fixed16 density, horizon;
    int shift;                      /* from a depth in units to its step */
    int32_t clear;                  /* nearer than this there is no fog */
    int32_t sky;                    /* the amount on the sky */
    uint8_t amounts[FOG_STEPS + 4]; /* a vector kernel reads four bytes to get one */
} FogTable;

void fog_set(FogTable *fog, const Air *air);

static inline bool fog_is_on(const FogTable *fog)
{
    return fog->density > 0 || fog->horizon > 0;
}

static inline bool fog_reaches(const FogTable *fog, const VisibleSurface *visible)
{
    return visible->is_dome || visible->farthest >= fog->clear;
}

/* For a textured patch of a small frame that has been drawn. Blocks are fogged by the kernel. */
void fog_patch(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch);
