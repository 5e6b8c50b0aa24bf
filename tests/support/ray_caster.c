#include "tests/support/ray_caster.h"

#define TIE 1e-6

Eye eye_from_pose(Pose pose, double fov, int width, int height)
{
    Point position = point_make(pose.position.x, pose.position.y, pose.position.z);
    return (Eye){point_scale(position, 1.0 / FIXED16_ONE),
                 (double)pose.yaw / FIXED16_ONE,
                 (double)pose.pitch / FIXED16_ONE,
                 fov,
                 width,
                 height};
}

Point eye_ray(const Eye *eye, double x, double y)
{
    double yaw = eye->yaw * M_PI / 180;
    double pitch = eye->pitch * M_PI / 180;
    Point forward = {{cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch)}};
    Point right = {{sin(yaw), -cos(yaw), 0}};
    double pixel = 2 * tan(eye->fov * M_PI / 360) / eye->width;
    Point ray = point_along(forward, right, (x - eye->width / 2.0) * pixel);
    return point_unit(
        point_along(ray, point_cross(forward, right), (y - eye->height / 2.0) * pixel));
}

static Point offset_of(const Scene *scene, const Fixed16 *mover_positions, const SceneBrush *brush)
{
    if (brush->mover == NO_MOVER)
        return point_make(0, 0, 0);
    return scene_mover_offset(&scene->movers[brush->mover],
                              (double)mover_positions[brush->mover] / FIXED16_ONE);
}

static bool passes_near(const Bounds *bounds, Point from, Point direction)
{
    Point to_centre = point_subtract(point_scale(point_add(bounds->low, bounds->high), 0.5), from);
    Point size = point_subtract(bounds->high, bounds->low);
    Point off_line = point_cross(to_centre, direction);
    return 4 * point_dot(off_line, off_line) <= point_dot(size, size);
}

/* A ray enters a convex brush at the last side that faces it, and leaves at the first other. */
static ReferenceHit meet_brush(const SceneBrush *brush, Point from, Point direction)
{
    ReferenceHit in = {brush, .distance = -INFINITY};
    ReferenceHit out = {brush, .distance = INFINITY};
    FOR_EACH (side, brush->sides) {
        double rate = point_dot(side->plane.gradient, direction);
        double height = linear_at(&side->plane, from);
        if (rate == 0 && height > 0)
            return (ReferenceHit){0};
        if (rate < 0 && -height / rate > in.distance)
            in = (ReferenceHit){brush, side, .normal = side->plane.gradient,
                                .distance = -height / rate};
        if (rate > 0 && -height / rate < out.distance)
            out = (ReferenceHit){brush, side, .normal = point_scale(side->plane.gradient, -1),
                                 .distance = -height / rate};
    }
    if (in.distance >= out.distance)
        return (ReferenceHit){0};
    if (in.distance > 0)
        return in;
    return brush->role == ROLE_LIQUID && out.distance > 0 ? out : (ReferenceHit){0};
}

/* Where sides coincide a mover is seen before the world, and the more solid before the less. */
static int precedence(const SceneBrush *brush)
{
    return brush->mover != NO_MOVER ? 1 : -(int)brush->role;
}

ReferenceHit reference_ray_cast(const Scene *scene, const Fixed16 *mover_positions, Point from,
                                Point direction)
{
    ReferenceHit best = {.distance = INFINITY};
    FOR_EACH (brush, scene->brushes) {
        if (brush->role == ROLE_CLIP || (brush->mover != NO_MOVER && !mover_positions))
            continue;
        Point start = point_subtract(from, offset_of(scene, mover_positions, brush));
        if (!passes_near(&brush->bounds, start, direction))
            continue;
        ReferenceHit hit = meet_brush(brush, start, direction);
        if (!hit.side || hit.side->kind == SIDE_KIND_HIDDEN || hit.distance > best.distance + TIE)
            continue;
        if (!best.brush || hit.distance < best.distance - TIE ||
            precedence(brush) >= precedence(best.brush))
            best = hit;
    }
    best.point = point_along(from, direction, best.distance);
    return best;
}

SceneTexel hit_texel(const Scene *scene, const Fixed16 *mover_positions, const ReferenceHit *hit)
{
    const SceneTexture *texture = &scene->textures[hit->side->texture];
    Point point = point_subtract(hit->point, offset_of(scene, mover_positions, hit->brush));
    double u = linear_at(&hit->side->mapping[0], point) / texture->width;
    double v = linear_at(&hit->side->mapping[1], point) / texture->height;
    int x = (int)((u - floor(u)) * texture->width) % texture->width;
    int y = (int)((v - floor(v)) * texture->height) % texture->height;
    return texture->texels[y * texture->width + x];
}
