#include "data/import/model/floor_grid.h"

#include "data/import/scene/player_start.h"

enum { LINES_A_SIDE = 160, STEP_HEIGHT = 18 };

typedef struct Crossing {
    double height;
    double upness; /* the Z of the normal */
} Crossing;

/* The lines are a little off the middles of their squares, to miss a model's round numbers. */
static Point line_at(const Storeys *storeys, int column, int row)
{
    return point_along(storeys->corner, point_make(column + 0.4871, row + 0.5113, 0),
                       storeys->spacing);
}

static int square_of(const Storeys *storeys, Point point, int axis)
{
    return int_clamp((int)((point.axis[axis] - storeys->corner.axis[axis]) / storeys->spacing), 0,
                     (axis ? storeys->rows : storeys->columns) - 1);
}

static void cross_triangle(const Storeys *storeys, const Mesh *mesh, int triangle, Crossing **lines)
{
    Point points[3], normal = point_unit(mesh_area_normal(mesh, triangle));
    mesh_triangle(mesh, triangle, points);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds_include(&bounds, points[i]);
    for (int row = square_of(storeys, bounds.low, 1); row <= square_of(storeys, bounds.high, 1);
         row++)
        for (int column = square_of(storeys, bounds.low, 0);
             column <= square_of(storeys, bounds.high, 0); column++) {
            Point at = line_at(storeys, column, row);
            bool is_inside = true;
            for (int i = 0; i < 3; i++)
                is_inside &= normal.z * point_cross(point_subtract(points[(i + 1) % 3], points[i]),
                                                    point_subtract(at, points[i]))
                                            .z >
                             0;
            if (is_inside)
                arrput(
                    lines[row * storeys->columns + column],
                    ((Crossing){at.z + point_dot(normal, point_subtract(points[0], at)) / normal.z,
                                normal.z}));
        }
}

/* Of two at one height, the one that faces down is on top. */
static int compare_crossings(const void *first, const void *second)
{
    const Crossing *a = first, *b = second;
    return a->height != b->height ? (a->height < b->height ? -1 : 1)
                                  : (a->upness < b->upness) - (a->upness > b->upness);
}

/* What lies under another floor, with no ceiling between, is inside something. */
static void add_footings(Storeys *storeys, int line, Crossing *crossings)
{
    int count = COUNT(crossings);
    if (crossings)
        qsort(crossings, count, sizeof *crossings, compare_crossings);
    for (int i = 0; i < count; i++) {
        if (crossings[i].upness < 0.7 || (i + 1 < count && crossings[i + 1].upness > 0))
            continue;
        Footing footing = {.headroom = i + 1 < count ? crossings[i + 1].height - crossings[i].height
                                                     : INFINITY,
                           .column = line % storeys->columns,
                           .row = line / storeys->columns,
                           .is_level = crossings[i].upness > 0.995};
        footing.at = line_at(storeys, footing.column, footing.row);
        footing.at.z = crossings[i].height;
        arrput(storeys->footings, footing);
    }
}

/* No plumb line meets a wall, so each steep triangle marks the squares that it stands in. */
static void block_by(Storeys *storeys, const Mesh *mesh, int triangle)
{
    Point points[3];
    mesh_triangle(mesh, triangle, points);
    double low = fmin(points[0].z, fmin(points[1].z, points[2].z));
    double high = fmax(points[0].z, fmax(points[1].z, points[2].z));
    for (int i = 0; i < 3; i++) {
        Point edge = point_subtract(points[(i + 1) % 3], points[i]);
        int steps = (int)(2 * hypot(edge.x, edge.y) / storeys->spacing) + 1;
        for (int step = 0; step < steps; step++) {
            Point at = point_along(points[i], edge, (double)step / steps);
            int line = square_of(storeys, at, 1) * storeys->columns + square_of(storeys, at, 0);
            for (int j = storeys->firsts[line]; j < storeys->firsts[line + 1]; j++) {
                Footing *footing = &storeys->footings[j];
                footing->is_blocked |=
                    high > footing->at.z + STEP_HEIGHT && low < footing->at.z + BODY_HEIGHT;
            }
        }
    }
}

Storeys storeys_find(const SceneMaster *whole)
{
    Point size = bounds_size(&whole->bounds);
    Storeys storeys = {.corner = whole->bounds.low, .spacing = fmax(size.x, size.y) / LINES_A_SIDE};
    storeys.columns = (int)fmax(ceil(size.x / storeys.spacing), 1);
    storeys.rows = (int)fmax(ceil(size.y / storeys.spacing), 1);
    int count = storeys.columns * storeys.rows;
    Crossing **lines = calloc(count, sizeof(Crossing *));
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            cross_triangle(&storeys, mesh, i, lines);
    storeys.firsts = calloc(count + 1, sizeof *storeys.firsts);
    for (int i = 0; i < count; i++) {
        add_footings(&storeys, i, lines[i]);
        storeys.firsts[i + 1] = COUNT(storeys.footings);
        arrfree(lines[i]);
    }
    free(lines);
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            if (storeys.footings && fabs(point_unit(mesh_area_normal(mesh, i)).z) < 0.7)
                block_by(&storeys, mesh, i);
    return storeys;
}

void storeys_free(Storeys *storeys)
{
    arrfree(storeys->footings);
    free(storeys->firsts);
}

static bool has_room(const Footing *footing)
{
    return !footing->is_blocked && footing->headroom > BODY_HEIGHT;
}

static const Footing *next_footing(const Storeys *storeys, const Footing *from, int way)
{
    static const int STEPS[] = {1, 1, 0, -1, -1, -1, 0, 1};
    int column = from->column + STEPS[way], row = from->row + STEPS[(way + 6) % 8];
    if (column < 0 || column >= storeys->columns || row < 0 || row >= storeys->rows)
        return NULL;
    int line = row * storeys->columns + column;
    for (int i = storeys->firsts[line]; i < storeys->firsts[line + 1]; i++) {
        const Footing *next = &storeys->footings[i];
        if (has_room(next) && fabs(next->at.z - from->at.z) <= fmax(STEP_HEIGHT, storeys->spacing))
            return next;
    }
    return NULL;
}

double storeys_run(const Storeys *storeys, const Footing *from, int way, double limit)
{
    double run = 0;
    while (run < limit && (from = next_footing(storeys, from, way)))
        run += storeys->spacing * (way % 2 ? M_SQRT2 : 1);
    return fmin(run, limit);
}

double storeys_elbow_room(const Storeys *storeys, const Footing *footing, double limit)
{
    if (!has_room(footing))
        return -1;
    for (int way = 0; way < 8; way++)
        limit = storeys_run(storeys, footing, way, limit);
    return limit;
}
