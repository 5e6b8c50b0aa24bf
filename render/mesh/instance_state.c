#include "render/mesh/instance_state.h"

#include "render/light/sample_grid.h"

static Vector carried_by(const Level *level, const Instance *instance, const View *view)
{
    if (!instance->mover_id || !view->mover_positions)
        return (Vector){0};
    return mover_offset(level, &level->movers[instance->mover_id - 1],
                        view_mover_position(view->mover_positions, instance->mover_id - 1));
}

Box instance_state_bounds(const Level *level, const Instance *instance, const View *view)
{
    return box_move(instance->bounds, carried_by(level, instance, view));
}

/* Normals go through the inverse transpose. The matrix of cofactors is that times the determinant,
 * whose sign says whether the matrix is a mirror. */
static void set_normal_matrix(InstanceState *state, const Matrix *matrix)
{
    Vector columns[3];
    int64_t largest = 1;
    for (int i = 0; i < 9; i++)
        largest |= wide_abs(matrix->column[i / 3].axis[i % 3]);
    for (int i = 0; i < 3; i++)
        columns[i] = vector_scale(matrix->column[i], 1 << NORMAL_MATRIX_BITS,
                                  64 - __builtin_clzll((uint64_t)largest));

    largest = 1;
    Vector *rows = state->normal_matrix.rows;
    for (int i = 0; i < 3; i++) {
        rows[i] = vector_cross(columns[(i + 1) % 3], columns[(i + 2) % 3], 0);
        largest |= wide_abs(rows[i].x) | wide_abs(rows[i].y) | wide_abs(rows[i].z);
    }
    state->is_mirrored = vector_dot(rows[0], columns[0]) < 0;
    for (int i = 0; i < 3; i++)
        rows[i] = vector_scale(
            rows[i], state->is_mirrored ? -(1 << NORMAL_MATRIX_BITS) : 1 << NORMAL_MATRIX_BITS,
            64 - __builtin_clzll((uint64_t)largest));
}

void instance_state_place(InstanceState *state, const Level *level, const View *view,
                          const Camera *camera)
{
    const Instance *instance = state->instance;
    Matrix to_world = instance_to_world(level, instance, view->milliseconds, view->pose.yaw);
    to_world.translation = vector_add(to_world.translation, carried_by(level, instance, view));
    Matrix to_clip = matrix_concatenate(to_world, camera->to_clip);
    state->world = mesh_basis_through(&to_world, instance);
    state->clip = mesh_basis_through(&to_clip, instance);
    set_normal_matrix(state, &to_world);
}

Vector coarse_unit(Vector v)
{
    int32_t longest = longest_axis(v);
    if (longest == 0)
        return vector_make(0, 0, DIRECTION_ONE);
    enum { LENGTH_BITS = 14 }; /* so that the square of its length fits */
    v = vector_scale(v, 1 << LENGTH_BITS, 32 - __builtin_clz((uint32_t)longest));
    int32_t length = approximate_length(v);
    /* A second Newton step, since a highlight shows an error of 1%. */
    length = (length + (int32_t)vector_dot(v, v) / length) / 2;
    return vector_make(v.x * DIRECTION_ONE / length, v.y * DIRECTION_ONE / length,
                       v.z * DIRECTION_ONE / length);
}

Vector instance_state_normal(const InstanceState *state, Vector normal)
{
    const Vector *rows = state->normal_matrix.rows;
    return coarse_unit(vector_make((int32_t)vector_dot(rows[0], normal),
                                   (int32_t)vector_dot(rows[1], normal),
                                   (int32_t)vector_dot(rows[2], normal)));
}

/* A probe's weight is 1 / its distance, less that of the nearest probe that is left out. So a
 * probe's weight has fallen to 0 by the time that another takes its place. */
static ProbeWeights find_probe_weights(const Level *level, Vector point, uint32_t home)
{
    enum { CLOSEST = 1 << 22 }; /* so that a weighted closeness fits */
    int32_t cell = level_cell_at(level, point);
    const CellObjects *cell_objects =
        &level->cell_objects[cell != NO_NODE && level->cell_objects[cell].probe_count
                                 ? (uint32_t)cell
                                 : home];
    int32_t closeness[PROBES_BLENDED + 1] = {0};
    uint32_t surfaces[PROBES_BLENDED + 1] = {0};
    for (uint32_t i = 0; i < cell_objects->probe_count; i++) {
        const LightProbe *probe = &level->probes[cell_objects->first_probe + i];
        Vector away = vector_scale(vector_subtract(probe->position, point), 1, 16);
        int32_t close = CLOSEST / (longest_axis(away) ? approximate_length(away) + 1 : 1);
        for (int slot = PROBES_BLENDED; slot >= 0 && close > closeness[slot]; slot--) {
            if (slot < PROBES_BLENDED) {
                closeness[slot + 1] = closeness[slot];
                surfaces[slot + 1] = surfaces[slot];
            }
            closeness[slot] = close;
            surfaces[slot] = probe->surface;
        }
    }
    ProbeWeights probes = {point,
                           .count = int_min((int32_t)cell_objects->probe_count, PROBES_BLENDED)};
    int32_t sum = 0;
    for (int32_t i = 0; i < probes.count; i++)
        sum += closeness[i] - closeness[PROBES_BLENDED] + 1;
    for (int32_t i = 0; i < probes.count; i++) {
        probes.surfaces[i] = surfaces[i];
        probes.weights[i] =
            (closeness[i] - closeness[PROBES_BLENDED] + 1) * (1 << PROBE_WEIGHT_BITS) / sum;
    }
    return probes;
}

static void gather_light(InstanceState *state, const MeshLights *lights, const Box *bounds,
                         Vector centre, int32_t light[PROBE_SAMPLES][3])
{
    const ProbeWeights *probes = &state->probes;
    if (probes->count == 0 || __builtin_memcmp(&probes->point, &centre, sizeof centre) != 0)
        state->probes = find_probe_weights(lights->level, centre, state->home);
    for (int32_t i = 0; i < probes->count; i++) {
        const LightTotal *totals = lightmaps_totals(lights->lightmaps, probes->surfaces[i]);
        for (int side = 0; side < PROBE_SAMPLES; side++)
            for (int c = 0; c < 3; c++)
                light[side][c] += ((int32_t)totals[side].channel[c] >> TOTAL_FRACTION_BITS) *
                                      probes->weights[i] >>
                                  PROBE_WEIGHT_BITS;
    }
    uint32_t lamp_bits = dynamic_lamps_reaching(lights->dynamic_lamps, bounds);
    for (int side = 0; lamp_bits && side < PROBE_SAMPLES; side++) {
        Vector normal = {0};
        normal.axis[side / 2] = side % 2 ? -DIRECTION_ONE : DIRECTION_ONE;
        dynamic_lamps_light_point(lights->dynamic_lamps, lamp_bits, centre, normal,
                                  state->instance->mover_id, light[side]);
    }
}

void instance_state_light(InstanceState *state, const MeshLights *lights)
{
    const Box bounds = instance_state_bounds(lights->level, state->instance, lights->view);
    const Vector centre =
        vector_add(bounds.low, vector_scale(vector_subtract(bounds.high, bounds.low), 1, 1));
    int32_t light[PROBE_SAMPLES][3] = {0};
    gather_light(state, lights, &bounds, centre, light);

    Vector brighter = {0};
    for (int side = 0; side < PROBE_SAMPLES; side++) {
        for (int c = 0; c < 3; c++) {
            state->ambient.shades[side][c] = colours_shade(lights->level->colours, light[side][c]);
            brighter.axis[side / 2] += side % 2 ? -light[side][c] : light[side][c];
        }
    }
    state->is_lit = true;
    state->to_light = coarse_unit(brighter);
    state->to_eye = coarse_unit(vector_subtract(lights->view->pose.position, centre));
}
