/* The open air just above a sheet: where a ray can start from, and where it can be moved to. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

/* Rays start this far above a sheet, so that they do not meet it. */
#define CLEARING_LIFT 0.5

/* A brush that stands on or beside the sheet, as those of its planes that matter there. */
typedef struct Cover {
    int first_plane, plane_count;
} Cover;

/* Its arrays are stb_ds arrays. */
typedef struct Clearing {
    Linear *edges; /* of the sheet's polygon, facing outward */
    Cover *covers;
    Linear *planes;
    Polygon *pieces; /* what the covers leave of the lifted polygon; there may be none */
} Clearing;

/* A lifted point in the open. */
typedef struct Perch {
    Point point;
    double room; /* no cover is nearer than this */
} Perch;

/* `area` is a lifted polygon that holds every point that will be asked about. */
Clearing clearing_create(const Obstacles *obstacles, const Sheet *sheet, const Polygon *area);
void clearing_free(Clearing *clearing);

/* Whether no brush stands between two lifted points, or on either. */
bool clearing_joins(const Clearing *clearing, const Perch *from, Point to);

/* `point` if it is on a piece, or in plain sight of the nearest one, so that sheets which share a
 * sample agree about it. Otherwise the nearest point on a piece. There must be one. */
Perch clearing_settle(const Clearing *clearing, Point point);
