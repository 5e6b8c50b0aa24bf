/* The library's handles for levels that a test has made in memory, and a way into them. */
#pragma once

#include "app/library/handles.h"
#include "app/viewer/state.h"

/* calloc() and free(). */
extern const kl_allocator heap_allocator;

/* A viewer, with its world and its level. It must not move while it is open. */
typedef struct Viewing {
    kl_level level;
    kl_world *world;
    Viewer *viewer;
    void *memory;
    ResolvedView resolved;
} Viewing;

/* Takes a copy of `level`, and borrows its tables. */
Viewer *viewing_open(Viewing *viewing, const Level *level);
void viewing_close(Viewing *viewing);

/* What the renderer would be given, until the next call. It brings the lightmaps up to date. */
View viewing_view(Viewing *viewing, Fixed16 blend);

/* The lightmaps, up to date with the lamps. */
Lightmaps *viewing_lightmaps(Viewing *viewing);

static inline World *viewer_world(const Viewer *viewer)
{
    return viewer->world->world;
}

static inline Body *viewer_body(const Viewer *viewer)
{
    return &viewer_world(viewer)->block.bodies[0].body;
}
