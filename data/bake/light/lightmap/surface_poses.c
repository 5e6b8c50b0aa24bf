#include "data/bake/light/lightmap/surface_poses.h"

#include "data/bake/light/lightmap/sample_region.h"

static Polygon moved(const Polygon *polygon, Point offset)
{
    Polygon copy = polygon_copy(polygon->points, polygon->count);
    for (int i = 0; i < copy.count; i++)
        copy.points[i] = point_add(copy.points[i], offset);
    return copy;
}

static SurfacePose pose_at(const SurfacePose *home, const MovingOccluder *occluder, int stop)
{
    SurfacePose pose = *home;
    pose.own_mover.stop = stop;
    pose.owns_polygon = true;
    pose.offset = occluder->offsets[stop];
    pose.bake_surface.polygon = moved(&home->bake_surface.polygon, pose.offset);
    pose.bake_surface.corner = point_add(home->bake_surface.corner, pose.offset);
    pose.bake_surface.plane.offset -= point_dot(home->bake_surface.plane.gradient, pose.offset);
    return pose;
}

static bool is_hidden(const BakeSurface *bake_surface, const Occluders *occluders)
{
    Polygon lifted =
        moved(&bake_surface->polygon, point_scale(bake_surface->plane.gradient, RAY_BIAS));
    SampleRegion region = sample_region_create(occluders, bake_surface, &lifted);
    bool hidden = COUNT(region.pieces) == 0;
    sample_region_free(&region);
    polygon_free(&lifted);
    return hidden;
}

/* Replaces a surface's pose with one for each stop at which it can be seen, if there is any. */
static void add_stops(SurfacePose **poses, int surface, const Occluders *occluders)
{
    const SurfacePose home = (*poses)[surface];
    int last = -1;
    unsigned waiting = 0;
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        SurfacePose pose =
            pose_at(&home, &occluders->moving.all[home.own_mover.occluder - 1], stop);
        waiting |= 1U << stop;
        if (is_hidden(&pose.bake_surface, occluders)) {
            polygon_free(&pose.bake_surface.polygon);
            continue;
        }
        last = last < 0 ? surface : (int)arraddnindex(*poses, 1);
        pose.stops = waiting;
        (*poses)[last] = pose;
        waiting = 0;
    }
    if (last >= 0)
        (*poses)[last].stops |= waiting;
}

SurfacePose *surface_poses_create(const Draft *draft, const Occluders *occluders)
{
    SurfacePose *poses = NULL;
    for (int i = 0; i < COUNT(draft->bake_surfaces); i++) {
        uint32_t mover_id = draft->surfaces[i].mover_id;
        arrput(poses,
               ((SurfacePose){
                   i, draft->bake_surfaces[i], .stops = ALL_STOPS,
                   .own_mover = {mover_id ? occluders->moving.of_mover[mover_id - 1] : 0, 0}}));
    }
    for (int i = 0; i < COUNT(draft->bake_surfaces); i++) {
        int occluder = poses[i].own_mover.occluder;
        if (occluder && occluders->moving.all[occluder - 1].travels &&
            draft->surfaces[i].kind == SURFACE_LIT)
            add_stops(&poses, i, occluders);
    }
    return poses;
}

void surface_poses_free(SurfacePose *poses)
{
    FOR_EACH (pose, poses)
        if (pose->owns_polygon)
            polygon_free(&pose->bake_surface.polygon);
    arrfree(poses);
}

GatePath surface_pose_path(const SurfacePose *pose, GatePath path)
{
    path = gate_path_at_stop(path, pose->own_mover.occluder, pose->own_mover.stop);
    if (pose->stops == ALL_STOPS)
        return path;
    return gate_path_join(path, gate_path_step(pose->own_mover.occluder, pose->stops));
}
