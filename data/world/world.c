#include "data/world/world.h"

#include "data/base/assert.h"
#include "data/level/capacities.h"
#include "data/math/hash.h"
#include "data/world/bodies.h"
#include "data/world/lamps.h"
#include "data/world/movers.h"
#include "data/world/sun.h"
#include "data/world/triggers.h"

static WorldCounts counts_for(const Level *level, uint32_t body_limit)
{
    return (WorldCounts){.bodies = body_limit,
                         .lamps = level->lamp_count + level->path_lamp_count,
                         .movers = level->mover_count,
                         .triggers = level->trigger_count,
                         .pending_triggers = level->trigger_count + level->action_count +
                                             SPARE_PENDING_TRIGGERS + body_limit - 1};
}

/* A step does at most twice as many actions as the level has. Each gives one event, or sets off a
 * trigger that does, and a script may give two. Besides those, every pending trigger can act and
 * every body can respawn. */
static uint64_t event_capacity(const Level *level, const WorldCounts *counts)
{
    uint64_t each = 1;
    for (uint32_t i = 0; i < level->action_count; i++)
        each = level->actions[i].kind == TRIGGER_COMMAND ? 2 : each;
    return 2 * each * level->action_count + counts->pending_triggers + counts->bodies;
}

static uint32_t hash_machinery(const Level *level)
{
    uint32_t hash = hash_bytes(0, level->actions, level->action_count * sizeof(TriggerAction));
    for (const Mover *mover = level->movers; mover < level->movers + level->mover_count; mover++) {
        hash = hash_bytes(hash, &mover->travel, sizeof mover->travel);
        hash = hash_word(hash_word(hash_word(hash, mover->kind), (uint32_t)mover->start),
                         (uint32_t)mover->transmission);
    }
    return hash;
}

static void start_state(World *world, const WorldCounts *counts)
{
    const LevelHeader *header = world->level->header;
    WorldState *state = world->block.state;
    state->version = WORLD_STATE_VERSION;
    state->counts = *counts;
    state->gravity = header->gravity;
    state->air.fog = header->fog;
    state->air.horizon = header->horizon;
    state->air.colour = header->fog_colour;
    state->air.rain = FIXED16(header->rain) / 100;
    state->origin =
        (WorldOrigin){hash_machinery(world->level), hash_bytes(0, &state->air, sizeof state->air),
                      header->hour, header->gravity};
    lamps_start(world);
    movers_start(world);
    triggers_start(world);
    sun_start(world);
}

World *world_create(Arena *arena, const Level *level, uint32_t body_limit)
{
    ASSERT(body_limit >= 1 && body_limit <= BODY_COUNT_LIMIT);
    const WorldCounts counts = counts_for(level, body_limit);
    void *block = arena_take(arena, world_block_at(NULL, &counts).size, 1);
    World made = {level, world_block_at(block, &counts),
                  .mover_poses = ARENA_TAKE(arena, MoverPose, level->mover_count)};
    made.broadphase = broadphase_create(arena, level);
    made.pushed_to = ARENA_TAKE(arena, Vector, body_limit);
    made.events = ARENA_TAKE(arena, Event, event_capacity(level, &counts));
    World *world = ARENA_TAKE(arena, World, 1);
    if (!world)
        return NULL;
    *world = made;
    start_state(world, &counts);
    return world;
}

void world_step(World *world)
{
    world->event_count = world->events_read = 0;
    world->block.state->ticks++;
    lamps_flicker(world);
    sun_tick(world);
    bodies_begin_step(world);
    triggers_tick(world);
    movers_tick(world);
    bodies_end_step(world);
}

const Event *world_next_event(World *world)
{
    return world->events_read < world->event_count ? &world->events[world->events_read++] : NULL;
}

void world_report(World *world, Event event)
{
    ASSERT(world->event_count < event_capacity(world->level, &world->block.state->counts));
    world->events[world->event_count++] = event;
}

TraceContext world_trace_context(const World *world, const BodyShape *shape)
{
    return (TraceContext){.level = world->level,
                          .broadphase = world->broadphase,
                          .mover_poses = world->mover_poses,
                          .ignored = NO_MOVER,
                          .shape = *shape,
                          .gravity = world->block.state->gravity};
}
