/* All that lies between the surfaces and the eye: fog, then mist, rain, flares and the edge fade.
 */
#pragma once

#include "render/effects/flares.h"
#include "render/effects/fog.h"
#include "render/effects/rain.h"

typedef struct Atmosphere {
    FadeTable to_fog, to_white, to_black; /* each made when first needed */
    FogTable fog;
    Rain rain;
    Flares flares;
} Atmosphere;

/* It starts as all zeros. */
void atmosphere_begin(Atmosphere *atmosphere, const Colours *colours, const View *view,
                      const Camera *camera);

/* For a band whose every pixel has been drawn. */
void atmosphere_filter(const Atmosphere *atmosphere, const View *view, const Band *band);
