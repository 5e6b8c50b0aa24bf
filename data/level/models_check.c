/* Validates a level's meshes, instances, light probes and collision meshes. */
#include "data/level/level_check.h"

enum { TEXEL_SPAN_LIMIT = 1 << (MESH_TEXEL_SPAN_BITS + MESH_TEXEL_BITS) };

/* Where the next run must begin in each table: see check_run(). */
typedef struct RunStarts {
    uint32_t words, triangles, parts, members, clusters, probes;
} RunStarts;

static bool is_power_of_two_texture(const Level *level, uint32_t index)
{
    if (index >= level->texture_count)
        return false;
    const Texture *texture = &level->textures[index];
    return !(texture->width & (texture->width - 1)) && !(texture->height & (texture->height - 1));
}

static bool triangles_are_sound(const Level *level, const MeshPart *part, const Lod *lod)
{
    const int32_t *u = (const int32_t *)part_row(level->vertex_words, part, VERTEX_U);
    const int32_t *v = (const int32_t *)part_row(level->vertex_words, part, VERTEX_V);
    for (uint32_t i = 0; i < lod->triangle_count; i++) {
        const uint16_t *corner = level->triangles[lod->first_triangle + i].corner;
        if (int_max(corner[0], int_max(corner[1], corner[2])) >= lod->vertex_count)
            return false;
        for (int from = 0, to = 2; from < 3 && part->texture != NO_TEXTURE; to = from++)
            if (wide_abs((int64_t)u[corner[from]] - u[corner[to]]) >= TEXEL_SPAN_LIMIT ||
                wide_abs((int64_t)v[corner[from]] - v[corner[to]]) >= TEXEL_SPAN_LIMIT)
                return false;
    }
    return true;
}

static bool vertices_are_sound(const Level *level, const MeshPart *part)
{
    for (uint32_t i = 0; i < part->lods[0].vertex_count; i++) {
        Vector position = part_vertex(level->vertex_words, part, i);
        for (int axis = 0; axis < 3; axis++)
            if (position.axis[axis] < part->low[axis] || position.axis[axis] > part->high[axis])
                return false;
        for (int row = VERTEX_U; row <= VERTEX_V; row++)
            if (wide_abs((int32_t)part_row(level->vertex_words, part, (VertexRow)row)[i]) >
                (int32_t)MESH_TEXEL_LIMIT << MESH_TEXEL_BITS)
                return false;
    }
    return true;
}

static bool part_is_sound(const Level *level, const MeshPart *part, RunStarts *next)
{
    const uint32_t vertices = part->lods[0].vertex_count;
    if (part->lod_count == 0 || part->lod_count > LOD_LIMIT || vertices > PART_VERTEX_LIMIT ||
        part->density < 0 ||
        (part->texture != NO_TEXTURE && !is_power_of_two_texture(level, part->texture)) ||
        !check_run(&next->words, part->first_word, VERTEX_ROWS * vertex_row_size(vertices),
                   level->vertex_word_count))
        return false;
    for (const Lod *lod = part->lods; lod < part->lods + part->lod_count; lod++)
        if (lod->triangle_count == 0 || lod->triangle_count > PART_TRIANGLE_LIMIT ||
            lod->vertex_count > vertices || lod->error > UINT16_MAX ||
            !check_run(&next->triangles, lod->first_triangle, lod->triangle_count,
                       level->triangle_count) ||
            !triangles_are_sound(level, part, lod))
            return false;
    return vertices_are_sound(level, part);
}

static bool has_samples(const Level *level, uint64_t index, int32_t count)
{
    if (index >= level->surface_count)
        return false;
    const Surface *surface = &level->surfaces[index];
    return surface->kind == SURFACE_SAMPLES &&
           surface_sample_columns(surface) * surface_sample_rows(surface) >= count;
}

/* No two instances share a surface. */
static bool light_is_sound(const Level *level, const Instance *instance, uint32_t *next_surface)
{
    if (!instance->lit_surfaces)
        return true;
    const Master *master = &level->masters[instance->master];
    if (instance->lit_surfaces - 1 < *next_surface)
        return false;
    *next_surface = instance->lit_surfaces - 1;
    for (uint32_t i = 0; i < master->part_count; i++)
        if (!has_samples(level, (*next_surface)++,
                         level->parts[master->first_part + i].lods[0].vertex_count))
            return false;
    return true;
}

static bool parents_are_sound(const Level *level, const Instance *instance)
{
    for (int depth = 0; instance->parent != NO_PARENT; depth++) {
        if (depth == PARENT_DEPTH_LIMIT || instance->parent < 0 ||
            instance->parent >= instance - level->instances ||
            level->instances[instance->parent].mover_id != instance->mover_id)
            return false;
        instance = &level->instances[instance->parent];
    }
    return true;
}

static bool bounds_are_sound(const Level *level, const Instance *instance)
{
    if (!check_box(&instance->bounds) || instance->mover_id > level->mover_count)
        return false;
    return !instance->mover_id ||
           check_path(level, &level->movers[instance->mover_id - 1], &instance->bounds);
}

static bool instance_is_sound(const Level *level, const Instance *instance, uint32_t *next_surface)
{
    for (int i = 0; i < 9; i++)
        if (wide_abs(instance->transform.column[i / 3].axis[i % 3]) >
            TRANSFORM_ENTRY_LIMIT * FIXED24_ONE)
            return false;
    return instance->master < level->master_count && instance->name < level->names_size &&
           instance->shading_mode < SHADING_MODE_COUNT &&
           (instance->shading_mode != SHADING_MIRROR ||
            is_power_of_two_texture(level, instance->environment)) &&
           instance->size > 0 && instance->size <= FIXED16(2 * LEVEL_EXTENT) &&
           check_position(instance->corner) && check_position(instance->transform.translation) &&
           bounds_are_sound(level, instance) && parents_are_sound(level, instance) &&
           light_is_sound(level, instance, next_surface);
}

static const char *meshes_check(const Level *level, RunStarts *next)
{
    for (uint32_t i = 0; i < level->part_count; i++)
        if (!part_is_sound(level, &level->parts[i], next))
            return "a part of a mesh is out of range";
    for (uint32_t i = 0; i < level->master_count; i++) {
        const Master *master = &level->masters[i];
        if (master->distant_count > master->part_count ||
            !check_run(&next->parts, master->first_part, master->part_count, level->part_count) ||
            !check_run(&next->parts, next->parts, master->distant_count, level->part_count))
            return "a master is out of range";
    }
    uint32_t next_surface = 0;
    for (uint32_t i = 0; i < level->instance_count; i++)
        if (!instance_is_sound(level, &level->instances[i], &next_surface))
            return "an instance is out of range";
    return NULL;
}

static bool clusters_are_sound(const Level *level, RunStarts *next)
{
    for (uint32_t i = 0; i < level->cluster_member_count; i++)
        if (level->cluster_members[i] >= level->instance_count)
            return false;
    for (uint32_t i = 0; i < level->cluster_count; i++) {
        const InstanceCluster *cluster = &level->clusters[i];
        if (!check_box(&cluster->bounds) ||
            !check_run(&next->members, cluster->first_member, cluster->member_count,
                       level->cluster_member_count))
            return false;
    }
    for (uint32_t i = 0; i < level->probe_count; i++)
        if (!check_position(level->probes[i].position) ||
            !has_samples(level, level->probes[i].surface, PROBE_SAMPLES))
            return false;
    for (uint32_t i = 0; i < level->cell_objects_count; i++) {
        const CellObjects *cell_objects = &level->cell_objects[i];
        if ((cell_objects->cluster_count && !cell_objects->probe_count) ||
            !check_run(&next->clusters, cell_objects->first_cluster, cell_objects->cluster_count,
                       level->cluster_count) ||
            !check_run(&next->probes, cell_objects->first_probe, cell_objects->probe_count,
                       level->probe_count))
            return false;
    }
    return level->cell_objects_count == 0 || level->cell_objects_count == level->cell_count;
}

static bool mesh_bvh_node_is_sound(const Level *level, uint32_t index)
{
    const MeshBvhNode *node = &level->mesh_bvh_nodes[index];
    if (node->next <= index || node->next > level->mesh_bvh_node_count ||
        node->part >= level->part_count || node->triangle_count > BVH_LEAF_LIMIT)
        return false;
    /* The triangles of a part lie together, and have been checked against its vertices. */
    const MeshPart *part = &level->parts[node->part];
    const Lod *last = &part->lods[part->lod_count - 1];
    return node->triangle_count == 0 || (node->first_triangle >= part->lods[0].first_triangle &&
                                         check_range(node->first_triangle, node->triangle_count,
                                                     last->first_triangle + last->triangle_count));
}

static bool collision_meshes_are_sound(const Level *level)
{
    for (uint32_t i = 0; i < level->mesh_bvh_node_count; i++)
        if (!mesh_bvh_node_is_sound(level, i))
            return false;
    for (uint32_t i = 0; i < level->collision_mesh_count; i++)
        if (level->collision_meshes[i].root >= level->mesh_bvh_node_count)
            return false;
    return true;
}

const char *models_check(const Level *level)
{
    RunStarts next = {0};
    const char *fault = meshes_check(level, &next);
    if (!fault && !clusters_are_sound(level, &next))
        return "what a cell holds is out of range";
    if (!fault && !collision_meshes_are_sound(level))
        return "a collision mesh is out of range";
    return fault;
}
