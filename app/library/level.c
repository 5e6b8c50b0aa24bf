/* kl_level: opens a .kin file in memory, and describes it. */
#include "app/library/handles.h"

kl_level *kl_level_open(const void *bytes, size_t size, const kl_allocator *allocator,
                        kl_error *error)
{
    const char *fault = !bytes || (uintptr_t)bytes % sizeof(uint32_t)
                            ? "a level's bytes must be given, and aligned to 4"
                        : !allocator || !allocator->allocate ? "a level needs an allocator"
                                                             : NULL;
    if (fault) {
        error_set(error, KL_ERROR_ARGUMENT, fault);
        return NULL;
    }
    const size_t upgrade_size = level_upgrade_size(bytes, size);
    Arena arena = {0};
    Allocation allocation;
    ARENA_TAKE(&arena, kl_level, 1);
    arena_take(&arena, upgrade_size, 1);
    if (!allocation_make(&allocation, allocator, &arena, error))
        return NULL;
    kl_level *level = ARENA_TAKE(&arena, kl_level, 1);
    level->allocation = allocation;
    fault = level_open(&level->level, bytes, size, arena_take(&arena, upgrade_size, 1));
    if (!fault)
        return level;
    kl_level_destroy(level);
    error_set(error, KL_ERROR_DATA, fault);
    return NULL;
}

void kl_level_destroy(kl_level *level)
{
    if (!level)
        return;
    allocation_release(level->file);
    allocation_release(level->allocation);
}

/* Counts the triangles of each master once, at its finest LOD. */
static int32_t count_triangles(const Level *level)
{
    int64_t count = 0;
    for (uint32_t i = 0; i < level->master_count; i++)
        for (uint32_t part = 0; part < level->masters[i].part_count; part++)
            count += level->parts[level->masters[i].first_part + part].lods[0].triangle_count;
    return wide_saturate(count);
}

kl_level_info kl_level_describe(const kl_level *level)
{
    if (!level)
        return (kl_level_info){0};
    const Level *tables = &level->level;
    const LevelHeader *header = tables->header;
    return (kl_level_info){.title = tables->names + header->title,
                           .start = pose_to_kl(header->start),
                           .player = shape_to_kl(&header->body_shape),
                           .low = vector_to_kl(header->bounds.low),
                           .high = vector_to_kl(header->bounds.high),
                           .is_sealed = header->sealed,
                           .entities = tables->entity_count,
                           .lamps = tables->lamp_count + tables->path_lamp_count,
                           .movers = tables->mover_count,
                           .triggers = tables->trigger_count,
                           .tour_stops = tables->stop_count,
                           .baked_lamps = tables->lamp_count,
                           .cells = tables->cell_count,
                           .inlets = tables->inlet_count /
                                     2, /* an inlet is listed by both of its cells */
                           .surfaces = tables->surface_count,
                           .facets = tables->facet_count,
                           .textures = tables->texture_count,
                           .masters = tables->master_count,
                           .instances = tables->instance_count,
                           .triangles = count_triangles(tables),
                           .probes = tables->probe_count,
                           .solids_hash = header->solids_hash,
                           .source_hash = header->source_hash};
}

const char *kl_level_warning(const kl_level *level, const char *previous)
{
    if (!level || (previous && (uintptr_t)previous - (uintptr_t)level->level.warnings >=
                                   level->level.warnings_size))
        return NULL;
    return level_next_warning(&level->level, previous);
}

bool kl_level_tour_stop(const kl_level *level, int32_t index, kl_tour_stop *stop)
{
    if (!level || !stop || (uint32_t)index >= level->level.stop_count)
        return false;
    const Stop *stored = &level->level.stops[index];
    *stop = (kl_tour_stop){pose_to_kl(stored->pose),
                           stored->speed,
                           stored->wait,
                           level->level.names + stored->caption,
                           level->level.names + stored->command,
                           stored->looks_ahead,
                           stored->is_cut_to};
    return true;
}
