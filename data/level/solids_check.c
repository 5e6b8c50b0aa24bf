/* Validates a level's solids, their BVH, its movers and the player's shape. */
#include "data/level/level_check.h"

static bool solid_is_sound(const Level *level, const Solid *solid, uint32_t *planes_taken)
{
    return check_box(&solid->bounds) && solid->collision_mesh <= level->collision_mesh_count &&
           check_run(planes_taken, solid->first_plane, solid->plane_count,
                     level->solid_plane_count);
}

static bool solids_are_sound(const Level *level)
{
    uint32_t planes_taken = 0;
    for (uint32_t i = 0; i < level->solid_count; i++)
        if (!solid_is_sound(level, &level->solids[i], &planes_taken))
            return false;
    for (uint32_t i = 0; i < level->trigger_count; i++)
        if (!solid_is_sound(level, &level->triggers[i].volume, &planes_taken))
            return false;
    for (uint32_t i = 0; i < level->liquid_count; i++)
        if (!solid_is_sound(level, &level->liquids[i].volume, &planes_taken))
            return false;
    for (uint32_t i = 0; i < level->solid_plane_count; i++)
        if (!check_plane(&level->solid_planes[i]))
            return false;
    return true;
}

static bool path_is_sound(const Level *level, const Mover *mover)
{
    Fixed16 reached = 0;
    for (uint32_t i = 0; i < mover->path_point_count; i++) {
        const PathPoint *path_point = &level->path_points[mover->first_path_point + i];
        if (path_point->position < reached || path_point->position > FIXED16_ONE)
            return false;
        reached = path_point->position;
    }
    return check_path(level, mover, &mover->bounds) && mover->length >= 0 && mover->start >= 0 &&
           mover->start <= FIXED16_ONE;
}

bool check_body_shape(const BodyShape *shape)
{
    for (int i = 0; i < 3; i++)
        if (shape->half_size.axis[i] < FIXED16_ONE ||
            shape->half_size.axis[i] > FIXED16(BODY_SIZE_LIMIT))
            return false;
    return wide_abs(shape->eye) <= shape->half_size.z && shape->step >= 0 &&
           shape->step <= FIXED16(BODY_SIZE_LIMIT);
}

static bool mover_is_sound(const Level *level, uint32_t index)
{
    const Mover *mover = &level->movers[index];
    return check_box(&mover->bounds) && path_is_sound(level, mover) &&
           mover->name < level->names_size && mover->kind < MOVER_KIND_COUNT &&
           mover->transmission >= 0 && mover->transmission <= FIXED16_ONE;
}

const char *solids_check(const Level *level)
{
    if (!check_body_shape(&level->header->body_shape))
        return "the player's size is out of range";
    if (!solids_are_sound(level))
        return "a solid is out of range";
    uint32_t taken = 0, path_points_taken = 0;
    for (uint32_t i = 0; i < level->solid_bvh_node_count; i++) {
        const SolidBvhNode *node = &level->solid_bvh_nodes[i];
        if (!check_box(&node->bounds) || node->next <= i ||
            node->next > level->solid_bvh_node_count ||
            !check_run(&taken, node->first_solid, node->solid_count, level->solid_count))
            return "its tree of solids is malformed";
    }
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        if (!check_run(&path_points_taken, mover->first_path_point, mover->path_point_count,
                       level->path_point_count) ||
            !mover_is_sound(level, i) ||
            !check_run(&taken, mover->first_solid, mover->solid_count, level->solid_count))
            return "a mover is out of range";
    }
    return NULL;
}
