/* kl_world: creates, steps, saves and restores a World. */
#include "app/library/handles.h"
#include "data/world/commands.h"
#include "data/world/snapshot.h"

enum { USUAL_BODY_LIMIT = 16 };

_Static_assert(KL_EVENT_TRIGGER - EVENT_TRIGGER == 0 && KL_EVENT_MESSAGE - EVENT_MESSAGE == 0 &&
                   KL_EVENT_EXIT - EVENT_EXIT == 0 && KL_EVENT_COMMAND - EVENT_COMMAND == 0 &&
                   KL_EVENT_WRONG_COMMAND - EVENT_WRONG_COMMAND == 0 &&
                   KL_EVENT_TELEPORT - EVENT_TELEPORT == 0 && KL_EVENT_RESPAWN - EVENT_RESPAWN == 0,
               "an event keeps its number");

/* Returns NULL, or what is wrong. */
static const char *check_def(const kl_level *level, const kl_world_def *def)
{
    return !level ? "a world needs a level"
           : def && (def->body_limit < 0 || def->body_limit > BODY_COUNT_LIMIT)
               ? "body_limit must be from 0 to 4096"
               : NULL;
}

/* Lays a world out in `arena`. In an empty arena this only measures the memory needed. */
static kl_world *take_parts(Arena *arena, const kl_level *level, const kl_world_def *def)
{
    const Level *tables = &level->level;
    Lightmaps *lightmaps = lightmaps_create(arena, tables);
    World *simulation =
        world_create(arena, tables, def && def->body_limit ? def->body_limit : USUAL_BODY_LIMIT);
    Fixed16 *positions = ARENA_TAKE(arena, Fixed16, tables->mover_count);
    bool *removed = ARENA_TAKE(arena, bool, tables->mover_count);
    kl_world *world = ARENA_TAKE(arena, kl_world, 1);
    if (world)
        *world = (kl_world){level, simulation, lightmaps, .mover_positions = positions,
                            .removed = removed};
    return world;
}

size_t kl_world_size(const kl_level *level, const kl_world_def *def)
{
    if (check_def(level, def))
        return 0;
    Arena arena = {0};
    take_parts(&arena, level, def);
    return allocation_size(arena.used);
}

kl_world *kl_world_create(const kl_level *level, const kl_world_def *def, kl_error *error)
{
    const char *fault = check_def(level, def);
    if (fault) {
        error_set(error, KL_ERROR_ARGUMENT, fault);
        return NULL;
    }
    Arena arena = {0};
    Allocation allocation;
    take_parts(&arena, level, def);
    if (!allocation_make(&allocation, &level->allocation.allocator, &arena, error))
        return NULL;
    kl_world *world = take_parts(&arena, level, def);
    world->allocation = allocation;
    return world;
}

void kl_world_destroy(kl_world *world)
{
    if (!world)
        return;
    kl_renderer_destroy(world->screen_renderer);
    allocation_release(world->allocation);
}

const char *kl_world_error(const kl_world *world)
{
    return world ? world->error.message : "there is no world";
}

kl_status kl_world_step(kl_world *world)
{
    if (!world)
        return KL_ERROR_ARGUMENT;
    world_step(world->world);
    return KL_OK;
}

uint32_t kl_world_ticks(const kl_world *world)
{
    return world ? world->world->block.state->ticks : 0;
}

kl_status kl_world_command(kl_world *world, const char *commands)
{
    if (!world || !commands)
        return world_refuse(world, "there are no commands");
    char message[COMMAND_ERROR_SIZE];
    for (TextSpan rest = text_span(commands); rest.length;)
        if (!world_run_command(world->world, text_take_until(&rest, COMMAND_SEPARATORS), FOR_PEOPLE,
                               message))
            return world_refuse(world, message);
    return KL_OK;
}

bool kl_world_next_event(kl_world *world, kl_event *event)
{
    const Event *next = world && event ? world_next_event(world->world) : NULL;
    if (!next)
        return false;
    bool is_trigger = next->kind == EVENT_TRIGGER;
    *event = (kl_event){(kl_event_kind)next->kind, next->body,
                        is_trigger ? (int32_t)next->subject : KL_NONE,
                        world->level->level.names + (is_trigger ? 0 : next->subject)};
    return true;
}

size_t kl_world_save_size(const kl_world *world)
{
    return world ? (size_t)world->world->block.size : 0;
}

static bool is_aligned(const void *bytes)
{
    return bytes && (uintptr_t)bytes % _Alignof(WorldState) == 0;
}

kl_status kl_world_save(kl_world *world, void *bytes, size_t size)
{
    if (!world || !is_aligned(bytes) || size != kl_world_save_size(world))
        return world_refuse(world, "saving takes kl_world_save_size() bytes, aligned to 4");
    snapshot_save(world->world, bytes);
    return KL_OK;
}

kl_status kl_world_restore(kl_world *world, const void *bytes, size_t size, kl_restore how)
{
    if (!world || !is_aligned(bytes))
        return world_refuse(world, "a saved world must be given, and aligned to 4");
    if (how != KL_RESTORE_ALL && how != KL_RESTORE_KEEP_BODIES)
        return world_refuse(world, "there is no such kl_restore");
    const char *fault = snapshot_restore(world->world, bytes, size, how == KL_RESTORE_KEEP_BODIES);
    return fault ? error_set(&world->error, KL_ERROR_DATA, fault) : KL_OK;
}
