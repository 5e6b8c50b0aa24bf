/* kl_mover_: the doors, lifts and panes of a world. */
#include "app/library/handles.h"
#include "data/base/command.h"
#include "data/world/movers.h"

static bool has_mover(const kl_world *world, uint32_t mover)
{
    return world && mover < world->world->level->mover_count;
}

static kl_status refuse_mover(kl_world *world)
{
    return world_refuse(world, "the level has no mover of that number");
}

static const char *name_of(const kl_world *world, uint32_t mover)
{
    const Level *level = world->world->level;
    return level->names + level->movers[mover].name;
}

int32_t kl_mover_find(const kl_world *world, int32_t previous, const char *name)
{
    for (uint32_t i = (uint32_t)previous + 1; name && has_mover(world, i); i++)
        if (text_equals(text_span(name), name_of(world, i)))
            return (int32_t)i;
    return KL_NONE;
}

kl_status kl_mover_get(kl_world *world, int32_t mover, kl_mover_state *state)
{
    if (!has_mover(world, mover))
        return refuse_mover(world);
    if (!state)
        return world_refuse(world, "there is nowhere to put the mover's state");
    const Mover *baked = &world->world->level->movers[mover];
    const MoverState *now = &world->world->block.movers[mover];
    const Box bounds = box_move(baked->bounds, world->world->mover_poses[mover].offset);
    *state = (kl_mover_state){name_of(world, mover),
                              movers_position(world->world, mover, FIXED16_ONE),
                              vector_to_kl(bounds.low),
                              vector_to_kl(bounds.high),
                              .is_pane = baked->kind == MOVER_GLASS,
                              .is_moving = now->position != now->position_before,
                              .is_removed = now->is_removed};
    return KL_OK;
}

kl_status kl_mover_set(kl_world *world, int32_t mover, kl_fixed position, kl_fixed seconds)
{
    if (!has_mover(world, mover))
        return refuse_mover(world);
    if (position < 0 || position > FIXED16_ONE)
        return world_refuse(world, "a mover's position must be from 0 to 1");
    if (seconds < 0 || seconds > FIXED16(COMMAND_SECONDS_LIMIT))
        return world_refuse(world, "a mover takes from 0 to 3600 seconds");
    movers_hold(world->world, mover, position, ticks_of_duration(seconds));
    return KL_OK;
}

kl_status kl_mover_open(kl_world *world, int32_t mover)
{
    if (!has_mover(world, mover))
        return refuse_mover(world);
    if (world->world->level->movers[mover].kind == MOVER_GLASS)
        return world_refuse(world, "a pane does not open; give it a position with kl_mover_set()");
    movers_open(world->world, mover);
    return KL_OK;
}
