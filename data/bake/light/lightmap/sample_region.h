/* The open air just above a surface: where a ray can start from, and where it can be moved to. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

/* Rays start this far above a surface, so that they do not meet it. */
#define RAY_BIAS 0.5

/* A brush that stands on or beside the surface, as those of its planes that matter there. */
typedef struct CoveringBrush {
    int first_plane, plane_count;
} CoveringBrush;

/* Its arrays are stb_ds arrays. */
typedef struct SampleRegion {
    Linear *edges; /* of the surface's polygon, facing outward */
    CoveringBrush *covers;
    Linear *planes;
    Polygon *pieces; /* what the covers leave of the lifted polygon; there may be none */
} SampleRegion;

/* A lifted point in the open. */
typedef struct RayOrigin {
    Point point;
    double clearance; /* no cover is nearer than this */
} RayOrigin;

/* `area` is a lifted polygon that holds every point that will be asked about. */
SampleRegion sample_region_create(const Occluders *occluders, const BakeSurface *bake_surface,
                                  const Polygon *area);
void sample_region_free(SampleRegion *region);

/* Whether no brush stands between two lifted points, or on either. */
bool sample_region_connects(const SampleRegion *region, const RayOrigin *from, Point to);

/* `point` if it is on a piece, or in plain sight of the nearest one, so that surfaces which share a
 * sample agree about it. Otherwise the nearest point on a piece. There must be one. */
RayOrigin sample_region_nudge(const SampleRegion *region, Point point);
