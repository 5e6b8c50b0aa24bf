/* The sample region: the open air just above a surface, where shadow rays can start. Lightmap
 * samples that fall inside walls are nudged into it, so that neither light nor shadow leaks under
 * them. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

/* Rays start this many units above a surface, so that they do not meet it. A "lifted" point or
 * polygon has been raised by this. */
#define RAY_BIAS 0.5

/* A brush that stands on or beside the surface, as the run of its planes in SampleRegion.planes
 * that cross the area. */
typedef struct CoveringBrush {
    int first_plane, plane_count;
} CoveringBrush;

/* The open air above one surface pose, in stb_ds arrays. */
typedef struct SampleRegion {
    Linear *edges; /* planes through the edges of the surface's polygon, facing outward */
    CoveringBrush *covers;
    Linear *planes;
    Polygon *pieces; /* what the covering brushes leave of the lifted polygon; there may be none */
} SampleRegion;

/* A lifted point in the open, from which rays can start. */
typedef struct RayOrigin {
    Point point;
    double clearance; /* units; no covering brush is nearer than this */
} RayOrigin;

/* `area` is a lifted polygon that holds every point that will be asked about. */
SampleRegion sample_region_create(const Occluders *occluders, const BakeSurface *bake_surface,
                                  const Polygon *area);
void sample_region_free(SampleRegion *region);

/* Whether no brush stands between two lifted points, or on either. */
bool sample_region_connects(const SampleRegion *region, const RayOrigin *from, Point to);

/* Moves a lifted point into the open. It stays where it is if it is on a piece, or in plain sight
 * of the nearest one, so that surfaces which share a sample agree about it. Otherwise it goes to
 * the nearest point on a piece. The region must have one. */
RayOrigin sample_region_nudge(const SampleRegion *region, Point point);
