#include "data/world/bodies.h"

#include "data/base/assert.h"

_Static_assert(BODY_COUNT_LIMIT <= 1 << BODY_SLOT_BITS, "an id has room for any slot");

BodySlot *bodies_next(const World *world, const BodySlot *slot)
{
    BodySlot *slots = world->block.bodies;
    for (size_t i = slot ? (size_t)(slot - slots) + 1 : 0; i < world->block.state->counts.bodies;
         i++)
        if (slot_is_used(&slots[i]))
            return &slots[i];
    return NULL;
}

BodySlot *bodies_create(World *world, Pose pose, const BodyShape *shape)
{
    for (uint32_t i = 0; i < world->block.state->counts.bodies; i++) {
        BodySlot *slot = &world->block.bodies[i];
        if (slot_is_used(slot))
            continue;
        *slot = (BodySlot){.shape = shape ? *shape : world->level->header->body_shape,
                           .generation = (uint16_t)(slot->generation + 1),
                           .has_usual_shape = !shape};
        bodies_place(slot, pose);
        return slot;
    }
    return NULL;
}

void bodies_destroy(World *world, BodySlot *slot)
{
    for (uint32_t i = 0; i < world->level->trigger_count; i++)
        bodies_swap_crossing(world, slot, i, false);
    slot->generation++;
}

BodySlot *bodies_find(const World *world, BodyId id)
{
    uint32_t index = id & ((1U << BODY_SLOT_BITS) - 1);
    if (index >= world->block.state->counts.bodies)
        return NULL;
    BodySlot *slot = &world->block.bodies[index];
    return slot_is_used(slot) && slot->generation == id >> BODY_SLOT_BITS ? slot : NULL;
}

BodyId bodies_id(const World *world, const BodySlot *slot)
{
    return (BodyId)slot->generation << BODY_SLOT_BITS | (BodyId)(slot - world->block.bodies);
}

void bodies_place(BodySlot *slot, Pose pose)
{
    body_place(&slot->body, pose);
    slot->eye_before = pose;
    slot->tick_start = pose.position;
}

void bodies_begin_tick(BodySlot *slot)
{
    if (slot->has_begun_tick)
        return;
    slot->has_begun_tick = true;
    slot->eye_before = body_pose(&slot->body);
    slot->tick_start = slot->body.motion.position;
}

void bodies_move(World *world, BodySlot *slot, const BodyInput *input)
{
    ASSERT(input->speed >= 0 && input->speed <= FIXED16(BODY_SPEED_LIMIT));
    ASSERT(wide_abs(input->turn) <= FIXED16(360) && wide_abs(input->tilt) <= FIXED16(360));
    const TraceContext trace = world_trace_context(world, &slot->shape);
    bodies_begin_tick(slot);
    slot->is_using |= (input->buttons & BUTTON_USE) != 0;
    if (body_tick(&slot->body, &trace, input))
        return;
    slot->eye_before = body_pose(&slot->body);
    slot->tick_start = slot->body.motion.position;
    slot->reports_respawn = true;
}

void bodies_begin_step(World *world)
{
    for (BodySlot *slot = NULL; (slot = bodies_next(world, slot));) {
        bodies_begin_tick(slot);
        if (slot->reports_respawn)
            world_report(world, (Event){EVENT_RESPAWN, bodies_id(world, slot), 0});
    }
}

void bodies_end_step(World *world)
{
    for (BodySlot *slot = NULL; (slot = bodies_next(world, slot));)
        slot->has_begun_tick = slot->is_using = slot->reports_respawn = false;
}

bool bodies_swap_crossing(World *world, const BodySlot *slot, uint32_t trigger, bool is_inside)
{
    uint64_t bit = (uint64_t)(slot - world->block.bodies) * world->level->trigger_count + trigger;
    uint8_t *byte = &world->block.crossings[bit / 8], mask = (uint8_t)(1 << bit % 8);
    bool was_inside = *byte & mask;
    *byte = is_inside ? *byte | mask : *byte & ~mask;
    return was_inside;
}
