/* A level while it is being baked. Each stage reads the scene and fills some of these tables,
 * which are those of a Level as stb_ds arrays. */
#pragma once

#include "data/import/scene/scene.h"

/* Where a sample of a SURFACE_SAMPLES is measured. */
typedef struct SamplePoint {
    float position[3], normal[3];
} SamplePoint;

/* A surface as the baker knows it. Surface N describes surface N. */
typedef struct BakeSurface {
    Polygon polygon; /* the part of the rectangle that is used; brushes may hide some of it */
    Linear plane;
    Point corner;  /* of the rectangle, at its top left: light sample (0, 0) */
    Point step[2]; /* from one light sample to the next, across and down */
    int brush;     /* in the scene; -1 for the sky dome, and for spots */

    const SceneSide *side; /* that it shows; NULL if it has no brush */

    SectorLight sector_light;

    SamplePoint
        *sample_points;  /* an stb_ds array; a SURFACE_SAMPLES has these in place of the above */
    bool ignores_facing; /* its spots are lit by their distance from the lamps alone */
} BakeSurface;

/* Of a surface that takes light. */
static inline const SceneShading *bake_surface_shading(const Scene *scene,
                                                       const BakeSurface *bake_surface)
{
    static const SceneShading OF_POINTS = {.takes_no_dirt = true, .gives_no_bounce = true};
    return bake_surface->sample_points ? &OF_POINTS : &scene->brushes[bake_surface->brush].shading;
}

#define DRAFT_FIELD(tag, Item, name, length) Item *name;

typedef struct Draft {
    LEVEL_TABLES(DRAFT_FIELD)
    BakeSurface *bake_surfaces;
} Draft;

/* Has its summary, its colours and the empty name, all zero. */
Draft draft_create(void);
void draft_free(Draft *draft);

/* Adds `name`, which may be NULL, and returns where it is in `names`. */
uint32_t draft_add_name(Draft *draft, const char *name);

/* Adds the planes of `brush` to `solid_planes`, and gives the solid that has them. */
Solid draft_add_solid(Draft *draft, const SceneBrush *brush);

/* The tables as they stand, until one of them grows. */
Level draft_level(const Draft *draft);
