/* The places where surfaces are lit. Most have one. A surface of a mover that travels has one at
 * each stop, and its light there counts while the mover is near that stop. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

typedef struct SurfacePose {
    int surface;
    BakeSurface bake_surface; /* moved by `offset` */
    Point offset;
    bool owns_polygon;
    OwnMover own_mover;
    unsigned stops; /* a bit for its own, and for those beside it at which walls hide the surface */
} SurfacePose;

/* Gives an stb_ds array in which pose N is one of surface N's, and the rest follow. */
SurfacePose *surface_poses_create(const Draft *draft, const Occluders *occluders);
void surface_poses_free(SurfacePose *poses);

/* The path under which light that reaches a pose is stored. */
GatePath surface_pose_path(const SurfacePose *pose, GatePath path);
