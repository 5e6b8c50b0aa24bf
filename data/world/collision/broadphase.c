#include "data/world/collision/broadphase.h"

#define MARGIN FIXED16(24) /* around a query's box, so that the next few fall in the region too */

Broadphase *broadphase_create(Arena *arena, const Level *level)
{
    Broadphase *broadphase = ARENA_TAKE(arena, Broadphase, 1);
    const Solid **solids = ARENA_TAKE(arena, const Solid *, level->solid_count);
    int32_t *movers = ARENA_TAKE(arena, int32_t, level->mover_count);
    const Liquid **liquids = ARENA_TAKE(arena, const Liquid *, level->liquid_count);
    if (arena_overflowed(arena))
        return NULL;
    *broadphase = (Broadphase){.solids = solids, .movers = movers, .liquids = liquids};
    return broadphase;
}

static bool encloses(const Box *outer, const Box *inner)
{
    for (int i = 0; i < 3; i++)
        if (inner->low.axis[i] < outer->low.axis[i] || inner->high.axis[i] > outer->high.axis[i])
            return false;
    return true;
}

static void gather_solids(Broadphase *broadphase, const Level *level)
{
    broadphase->solid_count = 0;
    for (uint32_t i = 0; i < level->solid_bvh_node_count;) {
        const SolidBvhNode *node = &level->solid_bvh_nodes[i];
        if (!box_overlaps(&node->bounds, &broadphase->region)) {
            i = node->next;
            continue;
        }
        for (uint32_t j = node->first_solid; j < node->first_solid + node->solid_count; j++)
            if (box_overlaps(&level->solids[j].bounds, &broadphase->region))
                broadphase->solids[broadphase->solid_count++] = &level->solids[j];
        i++;
    }
}

static void gather_movers(Broadphase *broadphase, const Level *level)
{
    broadphase->mover_count = 0;
    for (int32_t i = 0; i < (int32_t)level->mover_count; i++) {
        Box path = mover_range(level, &level->movers[i]);
        if (box_overlaps(&path, &broadphase->region))
            broadphase->movers[broadphase->mover_count++] = i;
    }
}

static void gather_liquids(Broadphase *broadphase, const Level *level)
{
    broadphase->liquid_count = 0;
    for (uint32_t i = 0; i < level->liquid_count; i++)
        if (box_overlaps(&level->liquids[i].volume.bounds, &broadphase->region))
            broadphase->liquids[broadphase->liquid_count++] = &level->liquids[i];
}

void broadphase_cover(Broadphase *broadphase, const Level *level, const Box *box)
{
    if (encloses(&broadphase->region, box))
        return;
    broadphase->region = box_grow(*box, vector_make(MARGIN, MARGIN, MARGIN));
    gather_solids(broadphase, level);
    gather_movers(broadphase, level);
    gather_liquids(broadphase, level);
}
