#include "data/import/model/floor_grid.h"

#include "data/import/scene/player_start.h"

enum { RAYS_PER_SIDE = 160, STEP_HEIGHT = 18 };

typedef struct VerticalHit {
    double height;
    double normal_z; /* 1 for a level floor, and -1 for a ceiling */
} VerticalHit;

/* Rays are a little off the centres of their squares, to miss edges at a model's round
 * coordinates. */
static Point ray_origin(const FloorGrid *grid, int column, int row)
{
    return point_along(grid->corner, point_make(column + 0.4871, row + 0.5113, 0), grid->spacing);
}

static int square_of(const FloorGrid *grid, Point point, int axis)
{
    return int_clamp((int)((point.axis[axis] - grid->corner.axis[axis]) / grid->spacing), 0,
                     (axis ? grid->rows : grid->columns) - 1);
}

static void intersect_triangle(const FloorGrid *grid, const Mesh *mesh, int triangle,
                               VerticalHit **lines)
{
    Point points[3], normal = point_unit(mesh_area_normal(mesh, triangle));
    mesh_triangle(mesh, triangle, points);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds_include(&bounds, points[i]);
    for (int row = square_of(grid, bounds.low, 1); row <= square_of(grid, bounds.high, 1); row++)
        for (int column = square_of(grid, bounds.low, 0); column <= square_of(grid, bounds.high, 0);
             column++) {
            Point at = ray_origin(grid, column, row);
            bool is_inside = true;
            for (int i = 0; i < 3; i++)
                is_inside &= normal.z * point_cross(point_subtract(points[(i + 1) % 3], points[i]),
                                                    point_subtract(at, points[i]))
                                            .z >
                             0;
            if (is_inside)
                arrput(lines[row * grid->columns + column],
                       ((VerticalHit){at.z + point_dot(normal, point_subtract(points[0], at)) /
                                                 normal.z,
                                      normal.z}));
        }
}

/* Sorts hits upward. Of two at one height, the one that faces down is on top. */
static int compare_hits(const void *first, const void *second)
{
    const VerticalHit *a = first, *b = second;
    return a->height != b->height ? (a->height < b->height ? -1 : 1)
                                  : (a->normal_z < b->normal_z) - (a->normal_z > b->normal_z);
}

/* Keeps a ray's walkable hits. A floor under another floor, with no ceiling between, is inside a
 * solid. */
static void add_samples(FloorGrid *grid, int line, VerticalHit *hits)
{
    int count = COUNT(hits);
    if (hits)
        qsort(hits, count, sizeof *hits, compare_hits);
    for (int i = 0; i < count; i++) {
        if (hits[i].normal_z < 0.7 || (i + 1 < count && hits[i + 1].normal_z > 0))
            continue;
        FloorSample sample = {.headroom =
                                  i + 1 < count ? hits[i + 1].height - hits[i].height : INFINITY,
                              .column = line % grid->columns,
                              .row = line / grid->columns,
                              .is_level = hits[i].normal_z > 0.995};
        sample.at = ray_origin(grid, sample.column, sample.row);
        sample.at.z = hits[i].height;
        arrput(grid->samples, sample);
    }
}

/* A vertical ray never hits a wall, so each steep triangle marks the samples of the squares that it
 * crosses. */
static void block_by(FloorGrid *grid, const Mesh *mesh, int triangle)
{
    Point points[3];
    mesh_triangle(mesh, triangle, points);
    double low = fmin(points[0].z, fmin(points[1].z, points[2].z));
    double high = fmax(points[0].z, fmax(points[1].z, points[2].z));
    for (int i = 0; i < 3; i++) {
        Point edge = point_subtract(points[(i + 1) % 3], points[i]);
        int steps = (int)(2 * hypot(edge.x, edge.y) / grid->spacing) + 1;
        for (int step = 0; step < steps; step++) {
            Point at = point_along(points[i], edge, (double)step / steps);
            int line = square_of(grid, at, 1) * grid->columns + square_of(grid, at, 0);
            for (int j = grid->firsts[line]; j < grid->firsts[line + 1]; j++) {
                FloorSample *sample = &grid->samples[j];
                sample->is_blocked |=
                    high > sample->at.z + STEP_HEIGHT && low < sample->at.z + DEFAULT_BODY_HEIGHT;
            }
        }
    }
}

FloorGrid floor_grid_create(const SceneMaster *whole)
{
    Point size = bounds_size(&whole->bounds);
    FloorGrid grid = {.corner = whole->bounds.low, .spacing = fmax(size.x, size.y) / RAYS_PER_SIDE};
    grid.columns = (int)fmax(ceil(size.x / grid.spacing), 1);
    grid.rows = (int)fmax(ceil(size.y / grid.spacing), 1);
    int count = grid.columns * grid.rows;
    VerticalHit **lines = calloc(count, sizeof(VerticalHit *));
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            intersect_triangle(&grid, mesh, i, lines);
    grid.firsts = calloc(count + 1, sizeof *grid.firsts);
    for (int i = 0; i < count; i++) {
        add_samples(&grid, i, lines[i]);
        grid.firsts[i + 1] = COUNT(grid.samples);
        arrfree(lines[i]);
    }
    free(lines);
    FOR_EACH (mesh, whole->meshes)
        for (int i = 0; i < mesh_triangle_count(mesh); i++)
            if (grid.samples && fabs(point_unit(mesh_area_normal(mesh, i)).z) < 0.7)
                block_by(&grid, mesh, i);
    return grid;
}

void floor_grid_free(FloorGrid *grid)
{
    arrfree(grid->samples);
    free(grid->firsts);
}

static bool has_room(const FloorSample *sample)
{
    return !sample->is_blocked && sample->headroom > DEFAULT_BODY_HEIGHT;
}

static const FloorSample *next_sample(const FloorGrid *grid, const FloorSample *from, int direction)
{
    static const int STEPS[] = {1, 1, 0, -1, -1, -1, 0, 1};
    int column = from->column + STEPS[direction], row = from->row + STEPS[(direction + 6) % 8];
    if (column < 0 || column >= grid->columns || row < 0 || row >= grid->rows)
        return NULL;
    int line = row * grid->columns + column;
    for (int i = grid->firsts[line]; i < grid->firsts[line + 1]; i++) {
        const FloorSample *next = &grid->samples[i];
        if (has_room(next) && fabs(next->at.z - from->at.z) <= fmax(STEP_HEIGHT, grid->spacing))
            return next;
    }
    return NULL;
}

double floor_grid_walk_distance(const FloorGrid *grid, const FloorSample *from, int direction,
                                double limit)
{
    double run = 0;
    while (run < limit && (from = next_sample(grid, from, direction)))
        run += grid->spacing * (direction % 2 ? M_SQRT2 : 1);
    return fmin(run, limit);
}

double floor_grid_clearance(const FloorGrid *grid, const FloorSample *sample, double limit)
{
    if (!has_room(sample))
        return -1;
    for (int direction = 0; direction < 8; direction++)
        limit = floor_grid_walk_distance(grid, sample, direction, limit);
    return limit;
}
