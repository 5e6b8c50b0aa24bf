/* Turns large triangles into thin brushes, which take light maps and are drawn as any wall is. */
#pragma once

#include "data/import/geometry/plane_pool.h"
#include "data/import/scene/scene.h"

/* All zero, but for the scene. */
typedef struct Shells {
    Scene *scene;
    PlanePool planes;
    struct Paint *paints; /* an stb_ds map */
    int64_t texels;
    int flattened_count; /* triangles whose texture could not be kept */
} Shells;

/* `mesh` is in the world. */
void shells_add(Shells *shells, const Mesh *mesh);
void shells_close(Shells *shells, Report *report);
