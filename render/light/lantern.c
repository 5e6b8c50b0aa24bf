#include "render/light/lantern.h"

#include "data/math/hash.h"
#include "render/light/grid.h"

static int32_t shutter_distance(const Shutter *shutter)
{
    int32_t distance = INT32_MIN;
    for (int i = 0; i < 3; i++)
        distance = int_max(distance, int_abs(shutter->centre.axis[i]) - shutter->half.axis[i]);
    return distance;
}

/* If there are too many, the nearest are kept. */
static void add_shutter(Lantern *lantern, const Shutter *shutter)
{
    int32_t distance = shutter_distance(shutter);
    if (distance <= 0 || distance >= lantern->lamp.reach >> (16 - GRID_BITS))
        return;
    if (lantern->shutter_count < SHUTTER_LIMIT) {
        lantern->shutters[lantern->shutter_count++] = *shutter;
        return;
    }
    Shutter *farthest = lantern->shutters;
    for (int32_t i = 1; i < SHUTTER_LIMIT; i++)
        if (shutter_distance(&lantern->shutters[i]) > shutter_distance(farthest))
            farthest = &lantern->shutters[i];
    if (distance < shutter_distance(farthest))
        *farthest = *shutter;
}

static Shutter shutter_around(Box box, Vector lamp)
{
    Vector half = vector_scale(vector_subtract(box.high, box.low), 1, 1);
    Vector centre = vector_subtract(vector_add(box.low, half), lamp);
    return (Shutter){.centre = vector_scale(centre, 1, 16 - GRID_BITS),
                     .half = vector_scale(half, 1, 16 - GRID_BITS)};
}

void lantern_set(Lantern *lantern, const Traveller *lamp, const Level *level, const View *view)
{
    *lantern = (Lantern){.lamp = *lamp};
    lantern->lamp.position = view_confine_position(lamp->position);
    lantern->lamp.reach = int_clamp(lamp->reach, FIXED16_ONE, FIXED16(REACH_LIMIT) - 1);
    const Fixed16 *openness = view->openness;
    for (uint32_t i = 0; openness && i < level->mover_count; i++) {
        const Mover *mover = &level->movers[i];
        Vector offset = mover_offset(level, mover, view_openness(openness, i));
        Shutter whole = shutter_around(box_move(mover->bounds, offset), lantern->lamp.position);
        if (mover->kind == MOVER_STILL || !view_shows_body(view, i + 1) ||
            shutter_distance(&whole) >= lantern->lamp.reach >> (16 - GRID_BITS))
            continue;
        lantern->stands = hash_word(hash_word(lantern->stands, i + 1), (uint32_t)openness[i]);
        for (uint32_t solid = 0; solid < mover->solid_count; solid++) {
            Box box = box_move(level->solids[mover->first_solid + solid].bounds, offset);
            Shutter shutter = shutter_around(box, lantern->lamp.position);
            shutter.body = i + 1;
            for (int c = 0; c < 3 && mover->kind == MOVER_GLASS; c++)
                shutter.passed[c] = mover_passes(mover, view_openness(openness, i), c);
            add_shutter(lantern, &shutter);
        }
    }
}

/* Whether the line from the lamp to `place` meets the box: that is, no axis separates them. */
static bool crosses(const Shutter *shutter, Vector place)
{
    const int32_t *centre = shutter->centre.axis;
    const int32_t *half = shutter->half.axis;
    for (int i = 0; i < 3; i++)
        if (int_abs(2 * centre[i] - place.axis[i]) >= 2 * half[i] + int_abs(place.axis[i]))
            return false;
    for (int i = 0, j = 2; i < 3; j = i++)
        if (wide_abs((int64_t)centre[i] * place.axis[j] - (int64_t)centre[j] * place.axis[i]) >
            (int64_t)half[i] * int_abs(place.axis[j]) + (int64_t)half[j] * int_abs(place.axis[i]))
            return false;
    return true;
}

/* Of 256. A beam is full to 20 degrees from its middle, and beyond 45 is only a spill. */
static int32_t beam(Vector aim, Vector place, int32_t distance)
{
    enum { SPILL = 40, EDGE = 181, CORE = 241 };
    if (!(aim.x | aim.y | aim.z))
        return 256;
    int32_t cosine = (int32_t)(vector_dot(aim, place) >> 22) / distance;
    return SPILL + (int_clamp(cosine, EDGE, CORE) - EDGE) * (256 - SPILL) / (CORE - EDGE);
}

/* Of 256. Half the light follows Lambert's law, as with baked lamps. `height` is the lamp's above
 * the surface. */
static int32_t strength_at(const Traveller *lamp, Vector place, int32_t height)
{
    int32_t reach = lamp->reach >> (16 - GRID_BITS);
    int32_t distance = place_longest_axis(place);
    if (distance >= reach)
        return 0;
    distance = distance == 0 ? 1 : lamp->is_cheap ? distance : place_length(place);
    int32_t falloff = int_max(reach - distance, 0) * 256 / reach;
    int32_t lambert = 128 + int_max(int_min(height, distance), -distance) * 128 / distance;
    return falloff * lambert * beam(lamp->aim, place, distance) >> 16;
}

static inline void add_light_at(const Lantern *lantern, Vector place, int32_t height, uint32_t body,
                                int32_t light[3])
{
    int32_t strength = strength_at(&lantern->lamp, place, height);
    int32_t passed[3] = {strength, strength, strength};
    for (int32_t i = 0; strength && i < lantern->shutter_count; i++) {
        const Shutter *shutter = &lantern->shutters[i];
        if (shutter->body != body && crosses(shutter, place))
            for (int c = 0; c < 3; c++)
                passed[c] = passed[c] * shutter->passed[c] >> 8;
    }
    for (int c = 0; c < 3; c++)
        light[c] += lantern->lamp.light[c] * passed[c] >> 8;
}

void lantern_add_light(const Lantern *lantern, const Surface *surface, Vector offset, Rect samples,
                       int32_t (*light)[3], int32_t pitch)
{
    const Traveller *lamp = &lantern->lamp;
    Vector position = vector_subtract(lamp->position, offset);
    int32_t height = (int32_t)((vector_dot(surface->normal, position) -
                                vector_dot(surface->normal, surface->anchor)) >>
                               (46 - GRID_BITS));
    if (height <= 0)
        return;
    const Grid grid = grid_make(surface, position);
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        for (int32_t column = samples.left; column < samples.right; column++) {
            add_light_at(lantern, grid_place(&grid, column, row), height, surface->body,
                         light[row * pitch + column]);
        }
    }
}

void lantern_light_point(const Lantern *lantern, Vector point, Vector normal, uint32_t body,
                         int32_t light[3])
{
    Vector place = vector_subtract(vector_scale(point, 1, 16 - GRID_BITS),
                                   vector_scale(lantern->lamp.position, 1, 16 - GRID_BITS));
    int32_t height =
        normal.x | normal.y | normal.z ? -(int32_t)(vector_dot(normal, place) >> 12) : INT32_MAX;
    add_light_at(lantern, place, height, body, light);
}
