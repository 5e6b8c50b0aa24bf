/* Turns a model's large triangles into slabs: thin brushes, which get lightmaps and are drawn as
 * any wall is. */
#pragma once

#include "data/import/geometry/plane_pool.h"
#include "data/import/scene/scene.h"

/* The caller sets `scene`, and zeroes the rest. */
typedef struct SlabBuilder {
    Scene *scene;
    PlanePool planes;
    struct TintedTexture *tinted_textures; /* an stb_ds map */
    int64_t texels;
    int flattened_count; /* triangles drawn in one colour, as their texture could not be kept */
} SlabBuilder;

/* Adds slabs for `mesh`, which is in world coordinates. */
void slabs_add(SlabBuilder *slabs, const Mesh *mesh);
void slabs_close(SlabBuilder *slabs, Report *report);
