#include "data/world/collision/broadphase.h"

#define MARGIN FIXED16(24)

Vicinity *vicinity_create(Arena *arena, const Level *level)
{
    Vicinity *vicinity = ARENA_TAKE(arena, Vicinity, 1);
    const Solid **solids = ARENA_TAKE(arena, const Solid *, level->solid_count);
    int32_t *movers = ARENA_TAKE(arena, int32_t, level->mover_count);
    const Pool **pools = ARENA_TAKE(arena, const Pool *, level->pool_count);
    if (arena_overflowed(arena))
        return NULL;
    *vicinity = (Vicinity){.solids = solids, .movers = movers, .pools = pools};
    return vicinity;
}

static bool encloses(const Box *outer, const Box *inner)
{
    for (int i = 0; i < 3; i++)
        if (inner->low.axis[i] < outer->low.axis[i] || inner->high.axis[i] > outer->high.axis[i])
            return false;
    return true;
}

static void gather_solids(Vicinity *vicinity, const Level *level)
{
    vicinity->solid_count = 0;
    for (uint32_t i = 0; i < level->solid_group_count;) {
        const SolidGroup *group = &level->solid_groups[i];
        if (!box_overlaps(&group->bounds, &vicinity->region)) {
            i = group->next;
            continue;
        }
        for (uint32_t j = group->first_solid; j < group->first_solid + group->solid_count; j++)
            if (box_overlaps(&level->solids[j].bounds, &vicinity->region))
                vicinity->solids[vicinity->solid_count++] = &level->solids[j];
        i++;
    }
}

static void gather_movers(Vicinity *vicinity, const Level *level)
{
    vicinity->mover_count = 0;
    for (int32_t i = 0; i < (int32_t)level->mover_count; i++) {
        Box path = mover_range(level, &level->movers[i]);
        if (box_overlaps(&path, &vicinity->region))
            vicinity->movers[vicinity->mover_count++] = i;
    }
}

static void gather_pools(Vicinity *vicinity, const Level *level)
{
    vicinity->pool_count = 0;
    for (uint32_t i = 0; i < level->pool_count; i++)
        if (box_overlaps(&level->pools[i].volume.bounds, &vicinity->region))
            vicinity->pools[vicinity->pool_count++] = &level->pools[i];
}

void vicinity_cover(Vicinity *vicinity, const Level *level, const Box *box)
{
    if (encloses(&vicinity->region, box))
        return;
    vicinity->region = box_grow(*box, vector_make(MARGIN, MARGIN, MARGIN));
    gather_solids(vicinity, level);
    gather_movers(vicinity, level);
    gather_pools(vicinity, level);
}
