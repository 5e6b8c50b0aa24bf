#include "data/import/scene/player_start.h"

#include <stdlib.h>

#include "data/import/scene/brush.h"

enum { FLOORS_TRIED = 256 };

typedef struct Floor {
    Point middle;
    double area;
    int order;
} Floor;

static int compare_floors(const void *first, const void *second)
{
    const Floor *a = first;
    const Floor *b = second;
    return a->area > b->area ? -1 : a->area < b->area ? 1 : a->order - b->order;
}

static bool is_solid(const SceneBrush *brush)
{
    return brush->role != ROLE_DECOR && brush->role != ROLE_LIQUID;
}

static Floor *largest_floors(const Scene *scene)
{
    Floor *floors = NULL;
    FOR_EACH (brush, scene->brushes) {
        FOR_EACH (side, brush->sides) {
            if (!is_solid(brush) || side->kind != SIDE_KIND_LIT || side->plane.gradient.z < 0.7)
                continue;
            Floor floor = {polygon_centre(&side->polygon), polygon_area_normal(&side->polygon).z,
                           COUNT(floors)};
            arrput(floors, floor);
        }
    }
    if (floors)
        qsort(floors, COUNT(floors), sizeof *floors, compare_floors);
    return floors;
}

static bool is_covered(const Scene *scene, Point floor, double height)
{
    Point from = point_add(floor, point_make(0, 0, 1));
    FOR_EACH (brush, scene->brushes)
        if (is_solid(brush) && brush_crosses_vertical(brush, from, height))
            return true;
    return false;
}

Point player_start_guess(const Scene *scene)
{
    Floor *floors = largest_floors(scene);
    Point best = {0};
    int best_score = -1;
    for (int i = 0; i < COUNT(floors) && i < FLOORS_TRIED; i++) {
        Point middle = floors[i].middle;
        int score = is_covered(scene, middle, DEFAULT_BODY_HEIGHT) ? 0
                    : is_covered(scene, middle, 2 * LEVEL_EXTENT)  ? 2
                                                                   : 1;
        if (score > best_score) {
            best = middle;
            best_score = score;
        }
    }
    arrfree(floors);
    best.z = fmin(best.z + DEFAULT_EYE_HEIGHT, LEVEL_EXTENT);
    return best;
}
