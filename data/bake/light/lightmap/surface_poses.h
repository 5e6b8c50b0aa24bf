/* Surface poses: the positions in which surfaces are lit. Most surfaces have one. A surface of a
 * mover that travels has one at each of the mover's GATE_STOPS stops, and its light there counts
 * while the mover is near that stop. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

typedef struct SurfacePose {
    int surface;
    BakeSurface bake_surface; /* a copy of the draft's, moved by `offset` */
    Point offset;
    bool owns_polygon;
    OwnMover own_mover;
    /* Bit N is set if this pose's light is used at the mover's stop N. That is its own stop, and
     * those beside it at which walls hide the surface. */
    unsigned stops;
} SurfacePose;

/* Gives an stb_ds array in which item N is the first pose of surface N. The further poses of movers
 * follow, in order of surface. */
SurfacePose *surface_poses_create(const Draft *draft, const Occluders *occluders);
void surface_poses_free(SurfacePose *poses);

/* The gate path under which light that reaches a pose by `path` is stored. */
GatePath surface_pose_path(const SurfacePose *pose, GatePath path);
