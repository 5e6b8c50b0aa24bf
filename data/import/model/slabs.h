/* Turns large triangles into thin brushes, which take light maps and are drawn as any wall is. */
#pragma once

#include "data/import/geometry/plane_pool.h"
#include "data/import/scene/scene.h"

/* All zero, but for the scene. */
typedef struct SlabBuilder {
    Scene *scene;
    PlanePool planes;
    struct TintedTexture *tinted_textures; /* an stb_ds map */
    int64_t texels;
    int flattened_count; /* triangles whose texture could not be kept */
} SlabBuilder;

/* `mesh` is in the world. */
void slabs_add(SlabBuilder *slabs, const Mesh *mesh);
void slabs_close(SlabBuilder *slabs, Report *report);
