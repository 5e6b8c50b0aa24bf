#include "data/import/model/guesses.h"

#include <string.h>

#include "data/import/model/floor_grid.h"
#include "data/import/scene/player_start.h"

enum {
    UNITS_A_METRE = 32,
    LEAST_PLACE = 6 * UNITS_A_METRE, /* across */
    LARGEST_IN_METRES = 300,
    USUAL_PLACE = 2000,
    USUAL_HEADROOM = 112,
    SIGHTS = 1000, /* vertices that are counted to find where there is most to see */
    SIGHT_RANGE = 400,
    LAMP_SPACING = 300,
    LAMP_LIMIT = 400,
};

/* The share of its area that faces along each axis. */
static Point find_facing(const SceneMaster *whole)
{
    Point facing = {0};
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++) {
            Point normal = mesh_area_normal(mesh, i);
            for (int axis = 0; axis < 3; axis++)
                if (fabs(normal.axis[axis]) > 0.995 * point_length(normal))
                    facing.axis[axis] += point_length(normal);
        }
    return point_scale(facing, 1 / master_area(whole));
}

int guess_up(const Model *model, const SceneMaster *whole)
{
    Point facing = find_facing(whole);
    /* A building has more floor and ceiling than it has walls that face one way. */
    int other = 3 - model->up;
    Point size = bounds_size(&whole->bounds);
    bool is_building = !model->states_up && facing.axis[other] > 0.25 &&
                       fmin(size.x, size.axis[model->up]) * UNITS_A_METRE >= LEAST_PLACE;
    return is_building && facing.axis[other] > 1.2 * facing.axis[model->up] ? other : model->up;
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Of the units that models come in, the one that brings `length` nearest to `wanted`. */
static double likeliest_unit(double length, double wanted)
{
    /* Metres, feet, those of the Cube engines, our own, centimetres and millimetres. */
    static const double UNITS[] = {UNITS_A_METRE,         0.3048 * UNITS_A_METRE, 4, 1,
                                   UNITS_A_METRE / 100.0, UNITS_A_METRE / 1000.0};
    double best = UNITS[0];
    for (size_t i = 1; i < sizeof UNITS / sizeof *UNITS; i++)
        if (fabs(log(length * UNITS[i] / wanted)) < fabs(log(length * best / wanted)))
            best = UNITS[i];
    return best;
}

double guess_place_scale(const Model *model, const SceneMaster *whole, double scale)
{
    Storeys storeys = storeys_find(whole);
    Point size = bounds_size(&whole->bounds);
    double lines = storeys.columns * storeys.rows, level = 0, *headrooms = NULL;
    FOR_EACH (footing, storeys.footings) {
        level += footing->is_level;
        if (footing->is_level && isfinite(footing->headroom) &&
            footing->headroom > 2 * storeys.spacing)
            arrput(headrooms, footing->headroom);
    }
    bool has_rooms = headrooms && COUNT(headrooms) > 0.01 * lines && level > 0.25 * lines &&
                     find_facing(whole).z > 0.15;
    bool is_ground = COUNT(storeys.footings) > 0.6 * lines && 3 * size.z < fmin(size.x, size.y);
    bool is_place = has_rooms || is_ground || (scale > 0 && level > 0.25 * lines);
    /* Many a glTF is in centimetres, whatever its standard says. */
    bool is_in_metres = model->is_in_metres && fmax(size.x, size.y) < LARGEST_IN_METRES;
    if (scale == 0 && (is_in_metres || fmin(size.x, size.y) * UNITS_A_METRE < LEAST_PLACE)) {
        scale = UNITS_A_METRE;
    } else if (scale == 0 && has_rooms) {
        qsort(headrooms, COUNT(headrooms), sizeof *headrooms, compare_numbers);
        scale = likeliest_unit(headrooms[COUNT(headrooms) / 3], USUAL_HEADROOM);
    } else if (scale == 0) {
        scale = likeliest_unit(fmax(size.x, size.y), USUAL_PLACE);
    }
    arrfree(headrooms);
    storeys_free(&storeys);
    return is_place && fmin(size.x, size.y) * scale >= LEAST_PLACE ? scale : 0;
}

static Point *pick_sights(const SceneMaster *whole)
{
    Point *sights = NULL;
    int stride = master_triangle_count(whole) / SIGHTS + 1, passed = 0;
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            if (passed++ % stride == 0)
                arrput(sights, mesh_point(mesh_corner(mesh, i, 0)->position));
    return sights;
}

/* What is far below the feet does not count, or the best place would be a roof. */
static int count_sights(const Point *sights, Point at)
{
    int count = 0;
    FOR_EACH (sight, sights) {
        Point way = point_subtract(*sight, at);
        count += way.z > 1 && point_dot(way, way) < SIGHT_RANGE * SIGHT_RANGE;
    }
    return count;
}

static void face_the_sights(Scene *scene, const Storeys *storeys, const Footing *footing,
                            const Point *sights)
{
    double best = -1;
    for (int way = 0; way < 8; way++) {
        double run = storeys_run(storeys, footing, way, SIGHT_RANGE);
        Point ahead =
            point_along(footing->at, point_make(cos(way * M_PI_4), sin(way * M_PI_4), 0), run);
        double merit = run * sqrt(1 + count_sights(sights, ahead));
        if (merit > best) {
            best = merit;
            scene->start_yaw = 45 * way;
        }
    }
}

static void hang_lamp(Scene *scene, const Footing *footing)
{
    Point at = footing->at;
    if (COUNT(scene->lamps) >= LAMP_LIMIT)
        return;
    at.z += fmin(0.7 * footing->headroom, USUAL_HEADROOM);
    FOR_EACH (lamp, scene->lamps) {
        Point way = point_subtract(lamp->position, at);
        if (lamp->kind == LAMP_POINT && hypot(way.x, way.y) < LAMP_SPACING &&
            fabs(way.z) < 0.8 * USUAL_HEADROOM)
            return;
    }
    SceneLamp lamp = {.name = strdup("indoors"),
                      .kind = LAMP_POINT,
                      .position = at,
                      .colour = {{1, 0.9, 0.76}},
                      .brightness = 190,
                      .falloff = FALLOFF_LINEAR,
                      .reach = 1.4 * LAMP_SPACING,
                      .incidence = 0.7,
                      .bounce = 1};
    arrput(scene->lamps, lamp);
}

bool guess_start(Scene *scene, const SceneMaster *whole, bool needs_lamps)
{
    enum { AMPLE_ROOM = 64 };
    Storeys storeys = storeys_find(whole);
    Point *sights = pick_sights(whole);
    const Footing *best = NULL;
    double most = -1, *rooms = NULL;
    FOR_EACH (footing, storeys.footings) {
        double room = storeys_elbow_room(&storeys, footing, AMPLE_ROOM);
        double merit = room < 0 ? -1 : (1 + room * room) * (1 + count_sights(sights, footing->at));
        arrput(rooms, room);
        if (merit > most) {
            most = merit;
            best = footing;
        }
    }
    for (int room = AMPLE_ROOM; needs_lamps && room >= 0; room -= AMPLE_ROOM / 4)
        for (int i = 0; i < COUNT(rooms); i++)
            if (rooms[i] >= room && isfinite(storeys.footings[i].headroom))
                hang_lamp(scene, &storeys.footings[i]);
    if (best) {
        scene->start = point_add(best->at, point_make(0, 0, EYE_HEIGHT));
        face_the_sights(scene, &storeys, best, sights);
    }
    arrfree(rooms);
    arrfree(sights);
    storeys_free(&storeys);
    return best;
}
