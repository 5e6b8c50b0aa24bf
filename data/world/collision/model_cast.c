/* Vertices are projected on to the plane across the ray, where the ray is the origin. A triangle is
 * hit if it holds that point. Neighbours share their projected edges, so no ray slips between them.
 */
#include "data/world/collision/model_cast.h"

#include "data/level/instances.h"
#include "data/math/angles.h"

enum {
    RAY_SPACE_BITS = 12, /* fraction bits of a projected vertex, few enough for 2D cross products */
    WEIGHT_BITS = 24,    /* fraction bits of a barycentric weight */
};

typedef struct ModelCast {
    const Level *level;
    /* Planes through the ray's start. The first two contain the ray, and the third has the ray's
     * direction as its normal. A point's heights above them are its coordinates in ray space. */
    Plane axes[3];
    ModelHit hit; /* the nearest so far */
} ModelCast;

/* One part of one instance. */
typedef struct PartInWorld {
    const Instance *instance;
    const MeshPart *part;
    const MeshBasis *basis;
    bool is_mirrored;
} PartInWorld;

static Plane plane_through(Vector normal, Vector point)
{
    return (Plane){normal, wide_saturate(vector_dot(normal, point) >> 30)};
}

static bool passes_box(const ModelCast *cast, const Box *box)
{
    for (int i = 0; i < 3; i++) {
        Fixed16 lowest, highest;
        box_heights(box, &cast->axes[i], &lowest, &highest);
        if (highest < -1 || lowest > (i == 2 ? cast->hit.length : 1))
            return false;
    }
    return true;
}

static Vector world_vertex(const ModelCast *cast, const PartInWorld *placed, uint32_t vertex)
{
    return mesh_basis_point(placed->basis,
                            part_vertex(cast->level->vertex_words, placed->part, vertex));
}

/* `values` are at the three corners, and `weights` add up to 1 << WEIGHT_BITS. */
static int32_t interpolate(const int32_t values[3], const int32_t weights[3])
{
    int64_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (int64_t)values[i] * weights[i];
    return (int32_t)(sum >> WEIGHT_BITS);
}

static bool is_hole(const Level *level, const MeshPart *part, const uint16_t corners[3],
                    const int32_t weights[3])
{
    if (part->texture == NO_TEXTURE)
        return false;
    const Texture *texture = &level->textures[part->texture];
    uint32_t texel[2];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *row = (const int32_t *)part_row(level->vertex_words, part, VERTEX_U + axis);
        const int32_t values[3] = {row[corners[0]], row[corners[1]], row[corners[2]]};
        texel[axis] = (uint32_t)(interpolate(values, weights) >> MESH_TEXEL_BITS) &
                      ((axis ? texture->height : texture->width) - 1U);
    }
    return level->texels[texture->first_texel + texel[1] * texture->width + texel[0]] ==
           CLEAR_TEXEL;
}

/* Finds the barycentric weights of the origin in a projected triangle. Returns 1 if it is inside a
 * triangle whose corners run anticlockwise, -1 for clockwise, and 0 if it is outside. */
static int find_weights(const Vector *const corners[3], int32_t weights[3])
{
    int64_t areas[3], whole = 0;
    for (int i = 0; i < 3; i++) {
        const Vector *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
        whole += areas[i] = (int64_t)a->x * b->y - (int64_t)a->y * b->x;
    }
    const int winding = (whole > 0) - (whole < 0);
    if (!winding || winding * areas[0] < 0 || winding * areas[1] < 0 || winding * areas[2] < 0)
        return 0;
    const int excess = int_max(64 - __builtin_clzll((uint64_t)(winding * whole)) - 31, 0);
    for (int i = 0; i < 2; i++)
        weights[i] = fixed_divide((int32_t)(winding * areas[i] >> excess),
                                  (int32_t)(winding * whole >> excess), WEIGHT_BITS);
    weights[2] = (1 << WEIGHT_BITS) - weights[0] - weights[1];
    return winding;
}

static Vector normal_toward_ray(const ModelCast *cast, const PartInWorld *placed,
                                const uint16_t corners[3])
{
    Vector edges[2];
    const Vector first = vector_scale(world_vertex(cast, placed, corners[0]), 1, 1);
    for (int i = 0; i < 2; i++) /* at half size, so that the difference cannot overflow */
        edges[i] = vector_unit(
            vector_subtract(vector_scale(world_vertex(cast, placed, corners[i + 1]), 1, 1), first));
    const Vector normal = vector_unit(vector_cross(edges[0], edges[1], 30));
    return vector_dot(normal, cast->axes[2].normal) > 0 ? vector_negate(normal) : normal;
}

static void try_triangle(ModelCast *cast, const PartInWorld *placed, const uint16_t corners[3],
                         const Vector *projected)
{
    const Vector *const points[3] = {&projected[corners[0]], &projected[corners[1]],
                                     &projected[corners[2]]};
    int32_t weights[3];
    const int winding = find_weights(points, weights);
    /* The axes are right-handed, so a front face is clockwise about the ray's own direction. */
    if (!winding || (!placed->part->is_two_sided && (winding < 0) == placed->is_mirrored))
        return;
    const int32_t depths[3] = {points[0]->z, points[1]->z, points[2]->z};
    const int64_t length = (int64_t)interpolate(depths, weights) * (1 << (16 - RAY_SPACE_BITS));
    if (length >= 0 && length < cast->hit.length &&
        !is_hole(cast->level, placed->part, corners, weights))
        cast->hit =
            (ModelHit){placed->instance, (Fixed16)length, normal_toward_ray(cast, placed, corners)};
}

static void try_part(ModelCast *cast, const PartInWorld *placed)
{
    const Lod *finest = &placed->part->lods[0];
    Vector projected[PART_VERTEX_LIMIT];
    for (uint32_t i = 0; i < finest->vertex_count; i++) {
        const Vector point = world_vertex(cast, placed, i);
        for (int axis = 0; axis < 3; axis++)
            projected[i].axis[axis] =
                plane_height(&cast->axes[axis], point) >> (16 - RAY_SPACE_BITS);
    }
    for (uint32_t i = 0; i < finest->triangle_count; i++)
        try_triangle(cast, placed, cast->level->triangles[finest->first_triangle + i].corner,
                     projected);
}

static bool is_mirror(const MeshBasis *basis)
{
    const Vector across =
        vector_cross(vector_unit(basis->edges[0]), vector_unit(basis->edges[1]), 30);
    return vector_dot(across, basis->edges[2]) < 0;
}

static void try_instance(ModelCast *cast, const Instance *instance, Vector offset,
                         uint32_t milliseconds)
{
    const Level *level = cast->level;
    Matrix to_world =
        instance_to_world(level, instance, milliseconds, angle_yaw_of(cast->axes[2].normal));
    to_world.translation = vector_add(to_world.translation, offset);
    const MeshBasis basis = mesh_basis_through(&to_world, instance);
    const Master *master = &level->masters[instance->master];
    for (uint32_t i = 0; i < master->part_count; i++) {
        const MeshPart *part = &level->parts[master->first_part + i];
        const Box bounds = mesh_basis_box(&basis, part);
        if (passes_box(cast, &bounds))
            try_part(cast, &(PartInWorld){instance, part, &basis, is_mirror(&basis)});
    }
}

ModelHit model_cast(const Level *level, const MoverPose *mover_poses, uint32_t milliseconds,
                    Ray ray)
{
    const Vector way = ray.direction;
    const Vector side = vector_unit(way.x || way.y ? vector_make(-way.y, way.x, 0)
                                                   : vector_make(FIXED30_ONE, 0, 0));
    ModelCast cast = {level,
                      {plane_through(side, ray.from),
                       plane_through(vector_cross(way, side, 30), ray.from),
                       plane_through(way, ray.from)},
                      .hit.length = ray.length};
    const Box reach = box_stretch((Box){ray.from, ray.from}, vector_scale(way, ray.length, 30));
    for (const Instance *instance = level->instances;
         instance < level->instances + level->instance_count; instance++) {
        const MoverPose *carrier =
            instance->mover_id && mover_poses ? &mover_poses[instance->mover_id - 1] : NULL;
        if (instance->mover_id && (!carrier || !mover_pose_is_present(carrier)))
            continue;
        const Vector offset = carrier ? carrier->offset : (Vector){0};
        const Box bounds = box_move(instance->bounds, offset);
        if (box_overlaps(&bounds, &reach) && passes_box(&cast, &bounds))
            try_instance(&cast, instance, offset, milliseconds);
    }
    return cast.hit;
}
