/* The draft: a level while it is being baked. Each stage reads the scene and fills some of these
 * tables, which are those of a Level as stb_ds arrays. */
#pragma once

#include "data/import/scene/scene.h"

/* A free-standing point at which light is measured: a mesh vertex, or one direction of a light
 * probe. A surface of kind SURFACE_SAMPLES is a list of these. */
typedef struct SamplePoint {
    float position[3], normal[3];
} SamplePoint;

/* What the baker knows of a surface beyond the level's Surface. Both have the same index in the
 * draft. */
typedef struct BakeSurface {
    Polygon polygon; /* the part of the rectangle that is used; brushes may hide some of it */
    Linear plane;
    Point corner;  /* position of light sample (0, 0), at the rectangle's top left */
    Point step[2]; /* from one light sample to the next, along u and v */
    int brush;     /* index in the scene; -1 for the sky dome, and for sample points */

    const SceneSide *side; /* the side that it shows; only valid if it has a brush */

    SectorLight sector_light;

    /* An stb_ds array for a SURFACE_SAMPLES, which has no polygon, plane or grid; or NULL. */
    SamplePoint *sample_points;
    bool ignores_facing; /* its sample points are lit by their distance from the lamps alone */
} BakeSurface;

/* The shading options of a surface that takes light: those of its brush, or fixed ones for sample
 * points. */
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

/* An empty draft, with a zeroed header, zeroed colours and the empty name. */
Draft draft_create(void);
void draft_free(Draft *draft);

/* Adds `name`, which may be NULL, and returns where it is in `names`. */
uint32_t draft_add_name(Draft *draft, const char *name);

/* Adds the planes of `brush` to `solid_planes`, and gives the solid that has them. */
Solid draft_add_solid(Draft *draft, const SceneBrush *brush);

/* A Level that borrows the draft's tables. It is valid until one of them grows. */
Level draft_level(const Draft *draft);
