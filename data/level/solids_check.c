#include "data/level/level_check.h"

static bool solids_are_sound(const Level *level)
{
    uint32_t planes_taken = 0;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if (!check_box(&solid->bounds) || !check_run(&planes_taken, solid->first_plane,
                                                     solid->plane_count, level->solid_plane_count))
            return false;
    }
    for (uint32_t i = 0; i < level->solid_plane_count; i++)
        if (!check_plane(&level->solid_planes[i]))
            return false;
    return true;
}

static bool mover_is_sound(const Level *level, uint32_t index)
{
    const Mover *mover = &level->movers[index];
    return check_box(&mover->bounds) && check_travel(&mover->bounds, mover->travel) &&
           mover->speed > 0 && mover->name < level->names_size && mover->kind < MOVER_KIND_COUNT &&
           mover->team <= index;
}

const char *solids_check(const Level *level)
{
    if (!solids_are_sound(level))
        return "a solid is out of range";
    uint32_t taken = 0;
    for (uint32_t i = 0; i < level->solid_group_count; i++) {
        const SolidGroup *group = &level->solid_groups[i];
        if (!check_box(&group->bounds) || group->next <= i ||
            group->next > level->solid_group_count ||
            !check_run(&taken, group->first_solid, group->solid_count, level->solid_count))
            return "a group of solids is out of range";
    }
    for (uint32_t i = 0; i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        if (!mover_is_sound(level, i) ||
            !check_run(&taken, mover->first_solid, mover->solid_count, level->solid_count))
            return "a mover is out of range";
    }
    return NULL;
}
