#include "data/world/snapshot.h"

#include "data/math/hash.h"
#include "data/world/lamps.h"
#include "data/world/movers.h"
#include "data/world/sun.h"

static uint32_t checksum_of(const WorldState *state, size_t size)
{
    return hash_bytes(0, &state->version, size - offsetof(WorldState, version));
}

void snapshot_save(const World *world, void *snapshot)
{
    WorldState *state = __builtin_memcpy(snapshot, world->block.state, (size_t)world->block.size);
    state->checksum = checksum_of(state, (size_t)world->block.size);
}

static const char *check(const World *world, const WorldState *state, size_t size)
{
    if (size < sizeof *state || world_block_at(NULL, &state->counts).size != size ||
        state->checksum != checksum_of(state, size))
        return "it is not a saved world, or is damaged";
    if (state->version != WORLD_STATE_VERSION)
        return "it was saved by another version of kinlamp";
    if (state->counts.bodies != world->block.state->counts.bodies)
        return "it was saved from a world with another limit on bodies";
    return NULL;
}

/* The machinery is the movers and the triggers, which refer to each other and so are restored
 * together. */
static bool has_same_machinery(const WorldState *a, const WorldState *b)
{
    return a->origin.machinery == b->origin.machinery && a->counts.movers == b->counts.movers &&
           a->counts.triggers == b->counts.triggers &&
           a->counts.pending_triggers == b->counts.pending_triggers;
}

/* Copies everything from the movers to the end of the block. */
static void restore_machinery(World *world, const WorldBlock *saved)
{
    size_t offset = (size_t)((const uint8_t *)saved->movers - (const uint8_t *)saved->state);
    __builtin_memcpy(world->block.movers, saved->movers, (size_t)saved->size - offset);
    world->block.state->queue = saved->state->queue;
    movers_refresh(world);
}

static void restore_bodies(World *world, const WorldBlock *saved)
{
    world->block.state->ticks = saved->state->ticks;
    for (uint32_t i = 0; i < saved->state->counts.bodies; i++) {
        BodySlot *slot = &world->block.bodies[i];
        *slot = saved->bodies[i];
        if (slot->has_usual_shape)
            slot->shape = world->level->header->body_shape;
        if (!has_same_machinery(world->block.state, saved->state))
            slot->body.carrier = NO_MOVER;
    }
}

static void restore_light(World *world, const WorldBlock *saved)
{
    WorldState *state = world->block.state;
    state->stills_flicker = saved->state->stills_flicker;
    state->sun.pace = saved->state->sun.pace;
    if (state->origin.hour == saved->state->origin.hour)
        state->sun = saved->state->sun;
    sun_set(world, state->sun.hours);
    for (uint32_t i = 0; i < state->counts.lamps; i++) {
        LampState *lamp = &world->block.lamps[i];
        if (i < saved->state->counts.lamps && lamp->definition == saved->lamps[i].definition) {
            lamp->brightness = saved->lamps[i].brightness;
            lamp->colour = saved->lamps[i].colour;
        }
        lamps_update(world, i);
    }
}

const char *snapshot_restore(World *world, const void *snapshot, size_t size, bool keeps_bodies)
{
    const WorldState *old = snapshot;
    const char *fault = check(world, old, size);
    if (fault)
        return fault;
    const WorldBlock saved = world_block_at((void *)snapshot, &old->counts);
    WorldState *state = world->block.state;
    if (!keeps_bodies)
        restore_bodies(world, &saved);
    if (has_same_machinery(state, old))
        restore_machinery(world, &saved);
    if (state->origin.air == old->origin.air)
        __builtin_memcpy(&state->air, &old->air, sizeof state->air);
    if (state->origin.gravity == old->origin.gravity)
        state->gravity = old->gravity;
    restore_light(world, &saved);
    world->event_count = world->events_read = 0;
    return NULL;
}
