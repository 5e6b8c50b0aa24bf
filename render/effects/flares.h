/* Lens flares: round sprites that fade the frame toward white. A few pixels around each source are
 * tested for occlusion, so a flare dims as a wall slides over it. */
#pragma once

#include "render/kernels/jobs/band.h"
#include "render/mesh/depth_buffer.h"
#include "render/view/view.h"

typedef struct ScreenFlare {
    int32_t x, y;  /* the source's pixel */
    int32_t depth; /* in units; INT32_MAX in the sky */
    Fixed16 strength;
    uint32_t seen; /* a bit for each tested pixel at which the source shows */
} ScreenFlare;

typedef struct Flares {
    Rect screen;
    int32_t count;
    ScreenFlare list[FLARE_LIMIT];
} Flares;

/* Takes those of the view's flares that are on the screen. */
void flares_begin(Flares *flares, const View *view, const Camera *camera);

/* Tests the flares against the world. Call it with every opaque layer of the frame, once its
 * perspective is set up. */
void flares_probe(Flares *flares, const PatchLayer *layer);

/* Tests the flares against the meshes, once they have been drawn. */
void flares_probe_meshes(Flares *flares, const DepthBuffer *depth, const Camera *camera);

void flares_draw(const Flares *flares, const FadeTable *fade, const Band *band);
