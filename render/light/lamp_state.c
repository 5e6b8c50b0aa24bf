#include "render/light/lamp_state.h"

#include "data/math/hash.h"
#include "render/light/sample_grid.h"

enum { STRENGTH_BITS = 8, FULL = 1 << STRENGTH_BITS };

/* The Chebyshev distance from the lamp to the box, which is not positive if the lamp is inside. */
static int32_t occluder_distance(const Occluder *occluder)
{
    int32_t distance = INT32_MIN;
    for (int i = 0; i < 3; i++)
        distance = int_max(distance, int_abs(occluder->centre.axis[i]) - occluder->half.axis[i]);
    return distance;
}

/* Adds an occluder that is within reach. If there are too many, the nearest are kept. */
static void add_occluder(DynamicLampState *state, const Occluder *occluder)
{
    int32_t distance = occluder_distance(occluder);
    if (distance <= 0 || distance >= state->lamp.reach >> (16 - GRID_BITS))
        return;
    if (state->occluder_count < OCCLUDER_LIMIT) {
        state->occluders[state->occluder_count++] = *occluder;
        return;
    }
    Occluder *farthest = state->occluders;
    for (int32_t i = 1; i < OCCLUDER_LIMIT; i++)
        if (occluder_distance(&state->occluders[i]) > occluder_distance(farthest))
            farthest = &state->occluders[i];
    if (distance < occluder_distance(farthest))
        *farthest = *occluder;
}

static Occluder occluder_around(Box box, Vector lamp)
{
    Vector half = vector_scale(vector_subtract(box.high, box.low), 1, 1);
    Vector centre = vector_subtract(vector_add(box.low, half), lamp);
    return (Occluder){.centre = vector_scale(centre, 1, 16 - GRID_BITS),
                      .half = vector_scale(half, 1, 16 - GRID_BITS)};
}

void lamp_state_set(DynamicLampState *state, const DynamicLamp *lamp, const Level *level,
                    const View *view)
{
    *state = (DynamicLampState){.lamp = *lamp};
    state->lamp.position = view_confine_position(lamp->position);
    state->lamp.reach = int_clamp(lamp->reach, FIXED16_ONE, FIXED16(REACH_LIMIT) - 1);
    const Fixed16 *mover_positions = view->mover_positions;
    for (uint32_t i = 0; mover_positions && i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        Vector offset = mover_offset(level, mover, view_mover_position(mover_positions, i));
        Occluder whole = occluder_around(box_move(mover->bounds, offset), state->lamp.position);
        if (mover->kind == MOVER_STILL || !view_shows_mover(view, i + 1) ||
            occluder_distance(&whole) >= state->lamp.reach >> (16 - GRID_BITS))
            continue;
        state->mover_poses =
            hash_word(hash_word(state->mover_poses, i + 1), (uint32_t)mover_positions[i]);
        for (uint32_t solid = 0; solid < mover->solid_count; solid++) {
            Box box = box_move(level->solids[mover->first_solid + solid].bounds, offset);
            Occluder occluder = occluder_around(box, state->lamp.position);
            occluder.mover_id = i + 1;
            for (int c = 0; c < 3 && mover->kind == MOVER_GLASS; c++)
                occluder.passed[c] =
                    mover_passes(mover, view_mover_position(mover_positions, i), c);
            add_occluder(state, &occluder);
        }
    }
}

/* Whether the line from the lamp to `position` meets the box, by the separating axis test. */
static bool crosses(const Occluder *occluder, Vector position)
{
    const int32_t *centre = occluder->centre.axis;
    const int32_t *half = occluder->half.axis;
    for (int i = 0; i < 3; i++)
        if (int_abs(2 * centre[i] - position.axis[i]) >= 2 * half[i] + int_abs(position.axis[i]))
            return false;
    for (int i = 0, j = 2; i < 3; j = i++)
        if (wide_abs((int64_t)centre[i] * position.axis[j] -
                     (int64_t)centre[j] * position.axis[i]) >
            (int64_t)half[i] * int_abs(position.axis[j]) +
                (int64_t)half[j] * int_abs(position.axis[i]))
            return false;
    return true;
}

/* A spotlight's strength, of FULL. It is full to 20 degrees from its axis, and beyond 45 only a
 * little spills. */
static int32_t beam(Vector aim, Vector position, int32_t distance)
{
    enum { SPILL = 40, EDGE = 181, CORE = 241 }; /* EDGE and CORE are cosines */
    if (!(aim.x | aim.y | aim.z))
        return FULL;
    int32_t cosine = (int32_t)(vector_dot(aim, position) >> (30 - STRENGTH_BITS)) / distance;
    return SPILL + (int_clamp(cosine, EDGE, CORE) - EDGE) * (FULL - SPILL) / (CORE - EDGE);
}

/* A lamp's strength at a position relative to it, of FULL. Half the light follows Lambert's law, as
 * with baked lamps. `height` is the lamp's height above the surface. */
static int32_t strength_at(const DynamicLamp *lamp, Vector position, int32_t height)
{
    int32_t reach = lamp->reach >> (16 - GRID_BITS);
    int32_t distance = longest_axis(position);
    if (distance >= reach)
        return 0;
    distance = distance == 0 ? 1 : lamp->is_cheap ? distance : approximate_length(position);
    int32_t falloff = int_max(reach - distance, 0) * FULL / reach;
    int32_t lambert =
        FULL / 2 + int_max(int_min(height, distance), -distance) * (FULL / 2) / distance;
    return falloff * lambert * beam(lamp->aim, position, distance) >> 2 * STRENGTH_BITS;
}

static inline void add_light_at(const DynamicLampState *state, Vector position, int32_t height,
                                uint32_t mover_id, int32_t light[3])
{
    int32_t strength = strength_at(&state->lamp, position, height);
    int32_t passed[3] = {strength, strength, strength};
    for (int32_t i = 0; strength && i < state->occluder_count; i++) {
        const Occluder *occluder = &state->occluders[i];
        if (occluder->mover_id != mover_id && crosses(occluder, position))
            for (int c = 0; c < 3; c++)
                passed[c] = passed[c] * occluder->passed[c] >> STRENGTH_BITS;
    }
    for (int c = 0; c < 3; c++)
        light[c] += state->lamp.light[c] * passed[c] >> STRENGTH_BITS;
}

void lamp_state_light_surface(const DynamicLampState *state, const Surface *surface, Vector offset,
                              Rect samples, int32_t (*light)[3], int32_t pitch)
{
    const DynamicLamp *lamp = &state->lamp;
    Vector position = vector_subtract(lamp->position, offset);
    int32_t height = (int32_t)((vector_dot(surface->normal, position) -
                                vector_dot(surface->normal, surface->anchor)) >>
                               (30 + 16 - GRID_BITS));
    if (height <= 0)
        return;
    const SampleGrid grid = grid_make(surface, position);
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        for (int32_t column = samples.left; column < samples.right; column++) {
            add_light_at(state, grid_position(&grid, column, row), height, surface->mover_id,
                         light[row * pitch + column]);
        }
    }
}

void lamp_state_light_point(const DynamicLampState *state, Vector point, Vector normal,
                            uint32_t mover_id, int32_t light[3])
{
    Vector position = vector_subtract(vector_scale(point, 1, 16 - GRID_BITS),
                                      vector_scale(state->lamp.position, 1, 16 - GRID_BITS));
    int32_t height = normal.x | normal.y | normal.z
                         ? -(int32_t)(vector_dot(normal, position) >> DIRECTION_BITS)
                         : INT32_MAX;
    add_light_at(state, position, height, mover_id, light);
}
