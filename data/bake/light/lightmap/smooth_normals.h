/* Phong shading for lightmaps: normals that turn smoothly from one surface to the next, on brushes
 * with a `smooth_angle`. */
#pragma once

#include "data/bake/common/bvh.h"
#include "data/bake/common/draft.h"

typedef struct SmoothNormals {
    const Scene *scene;
    const BakeSurface *bake_surfaces;
    Bvh smooth; /* by surface: its bounds, or an empty box if it is not smoothed */
} SmoothNormals;

/* The smooth normal less the plane's normal, as a linear function of position for each axis. */
typedef struct NormalOffset {
    Linear axis[3];
} NormalOffset;

SmoothNormals smooth_normals_create(const Draft *draft, const Scene *scene);
void smooth_normals_free(SmoothNormals *smooth_normals);

/* Fills `normal_offset`. Returns false if the surface is flat. */
bool smooth_normals_find_offset(const SmoothNormals *smooth_normals,
                                const BakeSurface *bake_surface, NormalOffset *normal_offset);

Point smooth_normal_at(const BakeSurface *bake_surface, const NormalOffset *normal_offset,
                       Point point);
