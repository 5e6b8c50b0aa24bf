/* kl_trace_: rays, boxes and walks through a world. */
#include "app/library/handles.h"
#include "data/level/level_check.h"
#include "data/world/collision/ground.h"
#include "data/world/collision/liquids.h"
#include "data/world/collision/model_cast.h"
#include "data/world/steering.h"

#define STRIDE_LIMIT FIXED16(64)

/* A box with no thickness would pass between two brushes, or through a triangle. */
#define LEAST_HALF_SIZE (2 * SWEEP_SKIN)

static bool is_within_extent(kl_vector point)
{
    return check_position(vector_from_kl(point));
}

/* Returns NULL, or what is wrong. */
static const char *check_line(kl_vector from, kl_vector to, const void *result)
{
    return !result                                            ? "there is nowhere to put the result"
           : !is_within_extent(from) || !is_within_extent(to) ? "a point is beyond KL_EXTENT"
                                                              : NULL;
}

static const char *check_shape(const kl_shape *shape)
{
    if (!shape)
        return "there is no shape";
    BodyShape grown = shape_from_kl(shape);
    for (int i = 0; i < 3; i++)
        if (grown.half_size.axis[i] >= 0)
            grown.half_size.axis[i] = int_max(grown.half_size.axis[i], FIXED16_ONE);
    return check_body_shape(&grown) ? NULL
                                    : "a box's half size and step must be from 0 to 128, and its "
                                      "eye inside it";
}

static const char *check_drop(const kl_shape *shape, kl_vector from, kl_fixed depth,
                              const void *result)
{
    const char *fault = check_line(from, from, result);
    fault = fault ? fault : check_shape(shape);
    return fault || (depth >= 0 && depth <= SWEEP_LIMIT) ? fault : "a depth must be from 0 to 1024";
}

static TraceContext context_for(const kl_world *world, const kl_shape *shape)
{
    BodyShape box = shape_from_kl(shape);
    for (int i = 0; i < 3; i++)
        box.half_size.axis[i] = int_max(box.half_size.axis[i], LEAST_HALF_SIZE);
    return world_trace_context(world->world, &box);
}

/* The point `part` of `parts` of the way along a line. */
static Vector point_along(kl_vector from, kl_vector to, int32_t part, int32_t parts)
{
    const Vector start = vector_from_kl(from);
    Vector point = vector_from_kl(to);
    for (int i = 0; i < 3; i++)
        point.axis[i] = start.axis[i] + (Fixed16)wide_divide(
                                            (int64_t)(point.axis[i] - start.axis[i]) * part, parts);
    return point;
}

/* How many equal parts a line must be cut into, for none to be longer than `limit` on any axis. */
static int32_t count_parts(kl_vector from, kl_vector to, Fixed16 limit)
{
    Fixed16 longest =
        int_max(int_abs(to.x - from.x), int_max(int_abs(to.y - from.y), int_abs(to.z - from.z)));
    return longest / limit + 1;
}

kl_hit hit_from_ray(const Level *level, const RayHit *hit, const Fixed16 *mover_positions)
{
    const Surface *surface = hit->surface;
    const bool is_sky = surface->kind > SURFACE_UNSHADED;
    const uint32_t name =
        is_sky ? 0 : level->textures[level_surface_texture(level, surface, mover_positions)].name;
    return (kl_hit){is_sky ? KL_HIT_SKY : KL_HIT_LEVEL, vector_to_kl(hit->point),
                    vector_to_kl(surface->normal), (int32_t)surface->mover_id - 1,
                    level->names + name};
}

/* Leaves `hit` as it is if the ray meets nothing. */
static void cast(const World *world, Ray ray, uint32_t flags, kl_hit *hit)
{
    const Level *level = world->level;
    const MoverPose *movers = flags & KL_RAY_SKIP_MOVERS ? NULL : world->mover_poses;
    const RayHit surface = ray_cast(level, movers, ray);
    if (surface.surface)
        *hit = hit_from_ray(level, &surface, NULL);
    if (flags & KL_RAY_SKIP_MODELS)
        return;
    ray.length = surface.length;
    const ModelHit model = model_cast(level, movers, world_milliseconds(world), ray);
    if (model.instance)
        *hit = (kl_hit){
            KL_HIT_MODEL,
            vector_to_kl(vector_add(ray.from, vector_scale(ray.direction, model.length, 30))),
            vector_to_kl(model.normal), (int32_t)model.instance->mover_id - 1,
            level->names + model.instance->name};
}

kl_status kl_trace_ray(kl_world *world, kl_vector from, kl_vector to, uint32_t flags, kl_hit *hit)
{
    const char *fault = check_line(from, to, hit);
    if (!world || fault)
        return world_refuse(world, fault);
    if (flags >= 2 * KL_RAY_SKIP_TRANSLUCENT)
        return world_refuse(world, "there is no such KL_RAY_ bit");
    const int32_t parts = count_parts(from, to, FIXED16(LEVEL_EXTENT / 2));
    *hit = (kl_hit){KL_HIT_NOTHING, to, .mover = KL_NONE, .name = ""};
    for (int32_t part = 0; part < parts && hit->kind == KL_HIT_NOTHING; part++) {
        Vector start = point_along(from, to, part, parts);
        Vector way = vector_subtract(point_along(from, to, part + 1, parts), start);
        Ray ray = {start, vector_unit(way), vector_length(way), flags & KL_RAY_SKIP_TRANSLUCENT};
        if (ray.length)
            cast(world->world, ray, flags, hit);
    }
    return KL_OK;
}

static kl_hit hit_from_sweep(const SweepHit *hit)
{
    bool has_met = hit->normal.x || hit->normal.y || hit->normal.z;
    return (kl_hit){hit->inside ? KL_HIT_INSIDE
                    : has_met   ? KL_HIT_LEVEL
                                : KL_HIT_NOTHING,
                    vector_to_kl(hit->end), vector_to_kl(hit->normal),
                    has_met ? hit->mover : KL_NONE, ""};
}

kl_status kl_trace_box(kl_world *world, const kl_shape *shape, kl_vector from, kl_vector to,
                       kl_hit *hit)
{
    const char *fault = check_line(from, to, hit);
    if (!world || fault || (fault = check_shape(shape)))
        return world_refuse(world, fault);
    const TraceContext trace = context_for(world, shape);
    const int32_t parts = count_parts(from, to, SWEEP_LIMIT);
    *hit = (kl_hit){KL_HIT_NOTHING, .point = from};
    for (int32_t part = 1; part <= parts && hit->kind == KL_HIT_NOTHING; part++) {
        Vector start = vector_from_kl(hit->point);
        SweepHit found =
            sweep(&trace, start, vector_subtract(point_along(from, to, part, parts), start));
        *hit = hit_from_sweep(&found);
    }
    return KL_OK;
}

kl_status kl_trace_ground(kl_world *world, const kl_shape *shape, kl_vector from, kl_fixed depth,
                          kl_hit *hit)
{
    const char *fault = check_drop(shape, from, depth, hit);
    if (!world || fault)
        return world_refuse(world, fault);
    const TraceContext trace = context_for(world, shape);
    const SweepHit found = ground_find(&trace, vector_from_kl(from), depth);
    *hit = hit_from_sweep(&found);
    return KL_OK;
}

kl_status kl_trace_walk(kl_world *world, const kl_shape *shape, kl_vector stride, kl_fixed depth,
                        kl_vector *path, int32_t *count)
{
    const char *fault = path ? check_drop(shape, *path, depth, count) : "there is no path";
    if (!world || fault)
        return world_refuse(world, fault);
    if (wide_abs(stride.x) > STRIDE_LIMIT || wide_abs(stride.y) > STRIDE_LIMIT || stride.z)
        return world_refuse(world, "a stride must be level, and at most 64 units on each axis");
    TraceContext trace = context_for(world, shape);
    Vector position = vector_from_kl(*path);
    int32_t taken = 0;
    while (taken < *count && steering_probe(&trace, &position, vector_from_kl(stride), depth))
        path[++taken] = vector_to_kl(position);
    *count = taken;
    return KL_OK;
}

int32_t kl_cell_at(const kl_world *world, kl_vector point)
{
    return world && is_within_extent(point)
               ? level_cell_at(world->world->level, vector_from_kl(point))
               : KL_NONE;
}

bool kl_is_in_liquid(kl_world *world, kl_vector point)
{
    if (!world || !is_within_extent(point))
        return false;
    const TraceContext trace = world_trace_context(world->world, &(BodyShape){0});
    return liquid_at(&trace, vector_from_kl(point)) != NULL;
}
