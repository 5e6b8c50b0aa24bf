/* Lens flares: round sprites that shade the frame toward white. A few pixels around each source are
 * looked up among the patches, so a flare fades as a wall slides over it. */
#pragma once

#include "render/effects/fade.h"
#include "render/kernels/jobs/band.h"
#include "render/mesh/depth_buffer.h"
#include "render/view/view.h"

typedef struct ScreenFlare {
    int32_t x, y;
    int32_t depth; /* in units; INT32_MAX in the sky */
    Fixed16 strength;
    uint32_t seen; /* a bit for each of its probes */
} ScreenFlare;

typedef struct Flares {
    Rect screen;
    int32_t count;
    ScreenFlare list[FLARE_LIMIT];
} Flares;

/* Takes those of the view's flares that are on the screen. */
void flares_begin(Flares *flares, const View *view, const Camera *camera);

/* Call it with every set of opaque patches in the frame, once their sights are mapped. */
void flares_probe(Flares *flares, const PatchList *patches, const VisibleSurface *visibles);

/* Call it once meshes have been drawn. */
void flares_probe_meshes(Flares *flares, const DepthBuffer *depth, const Camera *camera);

void flares_draw(const Flares *flares, const FadeTable *fade, const Band *band);
