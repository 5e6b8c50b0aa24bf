#include "render/mesh/lod.h"

/* Whether the LOD's error is under two thirds of a pixel at `depth` units. */
static bool is_fine_enough(const Lod *lod, const InstanceState *state, int32_t depth,
                           const Camera *camera)
{
    enum { QUANTIZED_BITS = 16, TO_FIXED24 = 16 + QUANTIZED_BITS - 24 };
    int64_t longest = 0;
    for (int i = 0; i < 9; i++) {
        const int64_t length = wide_abs(state->world.edges[i / 3].axis[i % 3]);
        longest = length > longest ? length : longest;
    }
    return (longest >> TO_FIXED24) * lod->error < (int64_t)depth * camera->pixel_size * 2 / 3;
}

Master lod_choose_parts(const Level *level, const InstanceState *state, const Camera *camera)
{
    const Master *master = &level->masters[state->instance->master];
    const Master distant = {master->first_part + master->part_count, master->distant_count, 0};
    if (!distant.part_count || state->instance->lit_surfaces)
        return *master;
    for (uint32_t i = 0; i < distant.part_count; i++) {
        const MeshPart *part = &level->parts[distant.first_part + i];
        const int32_t depth = camera_depth(camera, mesh_basis_box(&state->clip, part).low.z);
        if (!is_fine_enough(part->lods, state, depth, camera))
            return *master;
    }
    return distant;
}

const Lod *lod_choose(const MeshPart *part, const InstanceState *state, int32_t depth,
                      const Camera *camera)
{
    const Lod *lod = &part->lods[part->lod_count - 1];
    while (lod > part->lods && !is_fine_enough(lod, state, depth, camera))
        lod--;
    return lod;
}
