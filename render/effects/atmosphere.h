/* The atmosphere: the state of fog, and the effects over the finished frame, which are mist, rain,
 * lens flares and the vignette, in that order. */
#pragma once

#include "render/effects/filters.h"
#include "render/effects/flares.h"
#include "render/effects/fog.h"
#include "render/effects/rain.h"

typedef struct Atmosphere {
    FadeTable to_fog, to_white, to_black; /* each made when first needed */
    FogTable fog;
    Rain rain;
    Flares flares;
} Atmosphere;

/* Prepares the effects for a frame. An Atmosphere starts as all zeros. */
void atmosphere_begin(Atmosphere *atmosphere, const Colours *colours, const View *view,
                      const Camera *camera);

/* Draws the effects over a band whose every pixel has been drawn. */
void atmosphere_filter(const Atmosphere *atmosphere, const View *view, const FilterGrid *grid,
                       const Band *band);
