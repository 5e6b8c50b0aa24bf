/* Per-vertex lighting. Triangles that share a vertex share its light. */
#include "render/mesh/draw_item.h"

static Vector world_normal(const DrawItem *item, const Level *level, uint32_t vertex)
{
    uint32_t packed = item_words(level, item, VERTEX_NORMAL)[vertex];
    return instance_state_normal(
        item->state, vector_make((int8_t)packed, (int8_t)(packed >> 8), (int8_t)(packed >> 16)));
}

static inline uint32_t tint_of(uint32_t colour, const uint32_t shades[3])
{
    return (colour >> 16 & 255) * shades[0] >> TINT_PRODUCT_SHIFT << tint_shift(0) |
           (colour >> 8 & 255) * shades[1] >> TINT_PRODUCT_SHIFT << tint_shift(1) |
           (colour & 255) * shades[2] >> TINT_PRODUCT_SHIFT;
}

/* Lights an instance whose light is baked at its vertices, from its part's KIN list. */
static void light_by_totals(const DrawItem *item, const MeshLights *lights, const uint32_t *colours)
{
    const Level *level = lights->level;
    const Instance *instance = item->state->instance;
    uint32_t part =
        (uint32_t)(item->part - level->parts) - level->masters[instance->master].first_part;
    const LightTotal *totals =
        lightmaps_totals(lights->lightmaps, instance->lit_surfaces - 1 + part);
    const Box box = mesh_basis_box(&item->state->world, item->part);
    const uint32_t lamp_bits = dynamic_lamps_reaching(lights->dynamic_lamps, &box);
    for (uint32_t i = 0; i < item->lod->vertex_count; i++) {
        int32_t light[3];
        for (int c = 0; c < 3; c++)
            light[c] = (int32_t)totals[i].channel[c] >> TOTAL_FRACTION_BITS;
        if (lamp_bits) {
            Vector normal = instance->shading_mode == SHADING_DISTANCE
                                ? (Vector){0}
                                : world_normal(item, level, i);
            dynamic_lamps_light_point(
                lights->dynamic_lamps, lamp_bits,
                mesh_basis_point(&item->state->world, item_quantized_position(level, item, i)),
                normal, instance->mover_id, light);
        }
        uint32_t shades[3];
        for (int c = 0; c < 3; c++)
            shades[c] = colours_shade(level->colours, light[c]);
        item->vertices.tints[i] = tint_of(colours[i], shades);
    }
}

/* Lights an item without the level's lamps, for debug views and unshaded instances. */
static void light_plainly(const DrawItem *item, const Level *level, ViewMode mode,
                          const uint32_t *colours)
{
    for (uint32_t i = 0; i < item->lod->vertex_count; i++) {
        uint32_t shades[3] = {SHADE_PLAIN, SHADE_PLAIN, SHADE_PLAIN};
        if (mode >= VIEW_FLAT && mode != VIEW_WIRE) {
            Vector normal = world_normal(item, level, i);
            int32_t lambert = WRAPPED_LAMBERT(
                (int32_t)(vector_dot(normal, item->state->to_light) >> DIRECTION_BITS));
            for (int c = 0; c < 3; c++)
                shades[c] = (uint32_t)int_max(
                    mode == VIEW_NORMALS
                        ? SHADE_PLAIN / 2 + normal.axis[c] / (2 * DIRECTION_ONE / SHADE_PLAIN)
                        : lambert / (DIRECTION_ONE / SHADE_PLAIN),
                    0);
        }
        item->vertices.tints[i] = tint_of(colours[i], shades);
    }
}

void item_light(const DrawItem *item, const MeshContext *context)
{
    const Level *level = context->lights.level;
    const ViewMode mode = context->lights.view->mode;
    const ShadingMode shading_mode = item_shading_mode(item, mode);
    const uint32_t count = item->lod->vertex_count;
    const uint32_t *colours = item_words(level, item, VERTEX_COLOUR);
    /* The other views show every vertex as white. Each white is then replaced by its own tint. */
    if (mode != VIEW_LIT && mode != VIEW_UNLIT && mode != VIEW_FLAT) {
        __builtin_memset(item->vertices.tints, 0xFF, vertex_row_size(count) * sizeof *colours);
        colours = item->vertices.tints;
    }
    if ((mode != VIEW_LIT && mode != VIEW_LIGHT) || shading_mode == SHADING_UNSHADED)
        light_plainly(item, level, mode, colours);
    else if (item->state->instance->lit_surfaces)
        light_by_totals(item, &context->lights, colours);
    else
        context->kernel->light_vertices(&item->state->normal_matrix, &item->state->ambient,
                                        item_words(level, item, VERTEX_NORMAL), colours,
                                        (int32_t)count, item->vertices.tints);

    for (uint32_t i = 0; shading_needs_normals(shading_mode) && i < count; i++)
        item->normals[i] = pack_item_normal(world_normal(item, level, i));
}
