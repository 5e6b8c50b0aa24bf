/* Distance fog. It needs no depth buffer, since each patch has the 1/z gradient of its surface. */
#pragma once

#include "data/level/air.h"
#include "render/kernels/jobs/band.h"

/* Makes the table for the air's fog and horizon, unless it is for them already. */
void fog_set(FogTable *fog, const Air *air);

static inline bool fog_is_on(const FogTable *fog)
{
    return fog->density > 0 || fog->horizon > 0;
}

/* Fogs a patch of spans that has been textured. A kernel fogs blocks as it draws them. */
void fog_spans(const Band *band, const VisibleSurface *visible, const ScreenPatch *patch);
