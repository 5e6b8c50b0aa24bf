#include "data/world/state.h"

_Static_assert(_Alignof(WorldState) == 4 && _Alignof(BodySlot) == 4 && _Alignof(MoverState) == 4,
               "the block has one layout on every platform");

static void *take(WorldBlock *block, uint8_t *memory, uint64_t size)
{
    uint8_t *part = memory ? memory + block->size : NULL;
    block->size += size;
    return part;
}

WorldBlock world_block_at(void *memory, const WorldCounts *counts)
{
    WorldBlock block = {0};
    block.state = take(&block, memory, sizeof(WorldState));
    block.bodies = take(&block, memory, (uint64_t)counts->bodies * sizeof(BodySlot));
    block.lamps = take(&block, memory, (uint64_t)counts->lamps * sizeof(LampState));
    block.movers = take(&block, memory, (uint64_t)counts->movers * sizeof(MoverState));
    block.triggers = take(&block, memory, (uint64_t)counts->triggers * sizeof(TriggerState));
    block.pending =
        take(&block, memory, (uint64_t)counts->pending_triggers * sizeof(PendingTrigger));
    block.crossings = take(&block, memory, ((uint64_t)counts->bodies * counts->triggers + 7) / 8);
    return block;
}
