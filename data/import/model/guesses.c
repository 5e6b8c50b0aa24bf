#include "data/import/model/guesses.h"

#include <string.h>

#include "data/import/model/floor_grid.h"
#include "data/import/scene/player_start.h"

enum {
    UNITS_PER_METRE = 32,
    SMALLEST_ENVIRONMENT = 6 * UNITS_PER_METRE, /* the least width of an environment */
    LARGEST_IN_METRES = 300,
    TYPICAL_ENVIRONMENT = 2000,
    TYPICAL_HEADROOM = 112,
    INTEREST_POINT_COUNT = 1000, /* vertices sampled to find where there is most to see */
    INTEREST_RANGE = 400,
    LAMP_SPACING = 300,
    LAMP_LIMIT = 400,
};

/* The share of the model's area that faces along each axis. */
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
                       fmin(size.x, size.axis[model->up]) * UNITS_PER_METRE >= SMALLEST_ENVIRONMENT;
    return is_building && facing.axis[other] > 1.2 * facing.axis[model->up] ? other : model->up;
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The scale, among the units that models come in, that brings `length` nearest to `wanted`. */
static double likeliest_unit(double length, double wanted)
{
    /* Metres, feet, those of the Cube engines, our own, centimetres and millimetres. */
    static const double UNITS[] = {UNITS_PER_METRE,         0.3048 * UNITS_PER_METRE, 4, 1,
                                   UNITS_PER_METRE / 100.0, UNITS_PER_METRE / 1000.0};
    double best = UNITS[0];
    for (size_t i = 1; i < sizeof UNITS / sizeof *UNITS; i++)
        if (fabs(log(length * UNITS[i] / wanted)) < fabs(log(length * best / wanted)))
            best = UNITS[i];
    return best;
}

double guess_environment_scale(const Model *model, const SceneMaster *whole, double scale)
{
    FloorGrid grid = floor_grid_create(whole);
    Point size = bounds_size(&whole->bounds);
    double lines = grid.columns * grid.rows, level = 0, *headrooms = NULL;
    FOR_EACH (sample, grid.samples) {
        level += sample->is_level;
        if (sample->is_level && isfinite(sample->headroom) && sample->headroom > 2 * grid.spacing)
            arrput(headrooms, sample->headroom);
    }
    bool has_rooms = headrooms && COUNT(headrooms) > 0.01 * lines && level > 0.25 * lines &&
                     find_facing(whole).z > 0.15;
    bool is_ground = COUNT(grid.samples) > 0.6 * lines && 3 * size.z < fmin(size.x, size.y);
    bool is_environment = has_rooms || is_ground || (scale > 0 && level > 0.25 * lines);
    /* Many a glTF is in centimetres, although the standard says metres. */
    bool is_in_metres = model->is_in_metres && fmax(size.x, size.y) < LARGEST_IN_METRES;
    if (scale == 0 &&
        (is_in_metres || fmin(size.x, size.y) * UNITS_PER_METRE < SMALLEST_ENVIRONMENT)) {
        scale = UNITS_PER_METRE;
    } else if (scale == 0 && has_rooms) {
        qsort(headrooms, COUNT(headrooms), sizeof *headrooms, compare_numbers);
        scale = likeliest_unit(headrooms[COUNT(headrooms) / 3], TYPICAL_HEADROOM);
    } else if (scale == 0) {
        scale = likeliest_unit(fmax(size.x, size.y), TYPICAL_ENVIRONMENT);
    }
    arrfree(headrooms);
    floor_grid_free(&grid);
    return is_environment && fmin(size.x, size.y) * scale >= SMALLEST_ENVIRONMENT ? scale : 0;
}

static Point *pick_interest_points(const SceneMaster *whole)
{
    Point *interest_points = NULL;
    int stride = master_triangle_count(whole) / INTEREST_POINT_COUNT + 1, passed = 0;
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            if (passed++ % stride == 0)
                arrput(interest_points, mesh_point(mesh_corner(mesh, i, 0)->position));
    return interest_points;
}

/* Counts the points within INTEREST_RANGE of `at` and above it. If lower points counted, the best
 * start would be on a roof. */
static int count_interest_points(const Point *interest_points, Point at)
{
    int count = 0;
    FOR_EACH (point, interest_points) {
        Point direction = point_subtract(*point, at);
        count +=
            direction.z > 1 && point_dot(direction, direction) < INTEREST_RANGE * INTEREST_RANGE;
    }
    return count;
}

static void choose_start_yaw(Scene *scene, const FloorGrid *grid, const FloorSample *sample,
                             const Point *interest_points)
{
    double best = -1;
    for (int direction = 0; direction < 8; direction++) {
        double run = floor_grid_walk_distance(grid, sample, direction, INTEREST_RANGE);
        Point ahead = point_along(
            sample->at, point_make(cos(direction * M_PI_4), sin(direction * M_PI_4), 0), run);
        double score = run * sqrt(1 + count_interest_points(interest_points, ahead));
        if (score > best) {
            best = score;
            scene->start_yaw = 45 * direction;
        }
    }
}

static void hang_lamp(Scene *scene, const FloorSample *sample)
{
    Point at = sample->at;
    if (COUNT(scene->lamps) >= LAMP_LIMIT)
        return;
    at.z += fmin(0.7 * sample->headroom, TYPICAL_HEADROOM);
    FOR_EACH (lamp, scene->lamps) {
        Point direction = point_subtract(lamp->position, at);
        if (lamp->kind == LAMP_POINT && hypot(direction.x, direction.y) < LAMP_SPACING &&
            fabs(direction.z) < 0.8 * TYPICAL_HEADROOM)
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
    enum { AMPLE_CLEARANCE = 64 };
    FloorGrid grid = floor_grid_create(whole);
    Point *interest_points = pick_interest_points(whole);
    const FloorSample *best = NULL;
    double most = -1, *clearances = NULL;
    FOR_EACH (sample, grid.samples) {
        double clearance = floor_grid_clearance(&grid, sample, AMPLE_CLEARANCE);
        double score = clearance < 0 ? -1
                                     : (1 + clearance * clearance) *
                                           (1 + count_interest_points(interest_points, sample->at));
        arrput(clearances, clearance);
        if (score > most) {
            most = score;
            best = sample;
        }
    }
    for (int clearance = AMPLE_CLEARANCE; needs_lamps && clearance >= 0;
         clearance -= AMPLE_CLEARANCE / 4)
        for (int i = 0; i < COUNT(clearances); i++)
            if (clearances[i] >= clearance && isfinite(grid.samples[i].headroom))
                hang_lamp(scene, &grid.samples[i]);
    if (best) {
        scene->start = point_add(best->at, point_make(0, 0, DEFAULT_EYE_HEIGHT));
        choose_start_yaw(scene, &grid, best, interest_points);
    }
    arrfree(clearances);
    arrfree(interest_points);
    floor_grid_free(&grid);
    return best;
}
