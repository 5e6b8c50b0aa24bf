#include "data/bake/light/lightmap/sample_grid.h"

enum { WALL_HEIGHT = 32 }; /* what is lower than this is trim, and parts no rooms */

/* A sample counts for nothing a whole step away. This is the part of a step within which it must
 * not show light beyond a wall. */
#define SHOWN_WITHIN 0.97

static Point grid_point(const Sheet *sheet, double column, double row)
{
    Point corner = point_along(sheet->corner, sheet->plane.gradient, CLEARING_LIFT);
    return point_along(point_along(corner, sheet->step[0], column), sheet->step[1], row);
}

static void place_sample(Samples *samples, const Lean *lean, int column, int row)
{
    const Sheet *sheet = samples->sheet;
    int sample = row * samples->columns + column;
    Perch perch = clearing_settle(&samples->clearing, grid_point(sheet, column, row));
    Point position = point_along(perch.point, sheet->plane.gradient, -CLEARING_LIFT);
    Point normal =
        samples->is_curved
            ? curves_normal_at(sheet, lean, point_subtract(position, samples->berth->offset))
            : sheet->plane.gradient;
    for (int axis = 0; axis < 3; axis++) {
        samples->position[axis][sample] = (float)position.axis[axis];
        samples->normal[axis][sample] = (float)normal.axis[axis];
    }
    samples->perches[sample] = perch;
    samples->fine_seen[sample] = -1;
    bounds_include(&samples->bounds, position);
}

/* Whether the sample at `nominal`, which was moved to `lifted`, would carry light through a wall
 * to `probe`. */
static bool is_opposed(const Obstacles *obstacles, const Sheet *sheet, Point nominal, Point lifted,
                       Point probe)
{
    Point offset = point_subtract(probe, nominal);
    for (int axis = 0; axis < 2; axis++)
        if (fabs(point_dot(offset, sheet->step[axis])) >
            SHOWN_WITHIN * point_dot(sheet->step[axis], sheet->step[axis]))
            return false;

    /* A wall is tall, and carries on to both sides. */
    Point way = point_subtract(probe, lifted);
    Point aside = point_unit(point_cross(way, sheet->plane.gradient));
    Point raised = point_along(lifted, sheet->plane.gradient, WALL_HEIGHT);
    Packet packet = {0};
    for (int i = -1; i <= 1; i++)
        packet_add(&packet, float3_of(point_along(point_along(raised, aside, i * 8), way, -0.5)),
                   float3_of(point_scale(way, 2)));
    float clear[PACKET_SIZE];
    tracer_find_clear(obstacles->walls, &packet, clear);
    return clear[0] + clear[1] + clear[2] == 0;
}

static Ties find_ties(const Samples *samples, const Obstacles *obstacles, const Point *probes,
                      int column, int row)
{
    const Perch *perch = &samples->perches[row * samples->columns + column];
    Ties ties = {0};
    for (int corner = 0; corner < 4; corner++) {
        Point probe = probes[samples_probe(samples, column, row, corner)];
        if (clearing_joins(&samples->clearing, perch, probe))
            ties.seen |= 1 << corner;
        else if (is_opposed(obstacles, samples->sheet, grid_point(samples->sheet, column, row),
                            perch->point, probe))
            ties.opposed |= 1 << corner;
    }
    ties.seen = ties.seen ? ties.seen : ALL_PROBES;
    return ties;
}

/* A door, like a wall, carries on to the side, as a bar does not. */
static Path find_sill(const Samples *samples, const Barriers *barriers, int sample)
{
    const Point *step = samples->sheet->step;
    Packet packet = {0};
    for (int way = 0; way < 4; way++)
        for (int aside = -1; aside <= 1; aside++)
            packet_add(
                &packet,
                float3_of(point_along(samples->perches[sample].point, step[way < 2], aside * 0.5)),
                float3_of(point_scale(step[way / 2], way % 2 ? SHOWN_WITHIN : -SHOWN_WITHIN)));
    Path paths[PACKET_SIZE], sill = PATH_OPEN;
    if (!barriers_trace(barriers, samples->berth->hold, &packet, END_FREE, paths))
        return sill;
    for (const Path *middle = paths + 1; middle < paths + packet.count; middle += 3) {
        Path doors = path_without_panes(*middle), ends = path_soften(doors);
        if (ends && (ends == path_soften(path_without_panes(middle[-1])) ||
                     ends == path_soften(path_without_panes(middle[1]))))
            sill = path_join(sill, doors);
    }
    return sill;
}

static void find_sills(Samples *samples, const Barriers *barriers)
{
    const Point *step = samples->sheet->step;
    double reach = point_length(step[0]) + point_length(step[1]);
    samples->is_near_barrier = barriers_near(barriers, &samples->bounds, reach);
    samples->has_sills = false;
    for (int i = 0; i < samples->count && samples->is_near_barrier; i++) {
        samples->sills[i] = find_sill(samples, barriers, i);
        samples->has_sills |= samples->sills[i] != PATH_OPEN;
    }
}

/* No two share a row or a column, so a shadow's edge along the grid has 16 steps and not 4. */
static void set_fine_offsets(Samples *samples)
{
    const Point *step = samples->sheet->step;
    for (int i = 0; i < PACKET_SIZE; i++) {
        double across = (i + 0.5) / PACKET_SIZE - 0.5;
        double down = (i % 4 * 4 + 3 - i / 4 + 0.5) / PACKET_SIZE - 0.5;
        samples->fine_offsets[i] =
            float3_of(point_along(point_scale(step[0], across), step[1], down));
    }
}

/* The last spot fills the rest of the grid. A probe is raised a little too, since a statue's lowest
 * vertices lie in the floor. */
static void place_spots(Samples *samples, const Sheet *sheet, const Surface *surface)
{
    samples->sheet = sheet;
    samples->columns = surface_sample_columns(surface);
    samples->rows = surface_sample_rows(surface);
    samples->count = samples->columns * samples->rows;
    samples->bounds = bounds_empty();
    samples->clearing = (Clearing){0};
    samples->has_sills = false;
    for (int i = 0; i < samples->count; i++) {
        const Spot *spot = &sheet->spots[int_min(i, COUNT(sheet->spots) - 1)];
        for (int axis = 0; axis < 3; axis++) {
            samples->position[axis][i] = spot->position[axis];
            samples->normal[axis][i] = spot->normal[axis];
        }
        Point lifted =
            point_along(mesh_point(spot->position), mesh_point(spot->normal), CLEARING_LIFT);
        samples->probes[i] = float3_of(point_add(lifted, point_make(0, 0, CLEARING_LIFT / 8)));
        samples->facings[i] = samples_normal(samples, i);
        bounds_include(&samples->bounds, lifted);
    }
}

bool samples_place(Samples *samples, const Obstacles *obstacles, const Curves *curves,
                   const Berth *berth, const Surface *surface)
{
    const Sheet *sheet = &berth->sheet;
    samples->berth = berth;
    if (sheet->spots) {
        place_spots(samples, sheet, surface);
        return true;
    }
    int columns = samples->columns = surface_sample_columns(surface);
    int rows = samples->rows = surface_sample_rows(surface);
    samples->count = columns * rows;
    samples->sheet = sheet;
    Point area[] = {grid_point(sheet, -0.5, -0.5), grid_point(sheet, columns - 0.5, -0.5),
                    grid_point(sheet, columns - 0.5, rows - 0.5),
                    grid_point(sheet, -0.5, rows - 0.5)};
    samples->clearing = clearing_create(obstacles, sheet, &(Polygon){area, 4});
    if (COUNT(samples->clearing.pieces) == 0) {
        samples_release(samples);
        return false;
    }

    Point probes[PROBE_LIMIT];
    for (int i = 0, row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++, i++) {
            probes[i] =
                clearing_settle(&samples->clearing, grid_point(sheet, column - 0.5, row - 0.5))
                    .point;
            samples->probes[i] = float3_of(probes[i]);
        }

    Lean lean;
    samples->is_curved = curves_find_lean(curves, &curves->sheets[berth->surface], &lean);
    samples->bounds = bounds_empty();
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            place_sample(samples, &lean, column, row);
            samples->ties[row * columns + column] =
                find_ties(samples, obstacles, probes, column, row);
        }
    set_fine_offsets(samples);
    find_sills(samples, &obstacles->barriers);
    return true;
}

void samples_release(Samples *samples)
{
    clearing_free(&samples->clearing);
}

int samples_fine_points(Samples *samples, int sample, Float3 points[PACKET_SIZE])
{
    const Perch *centre = &samples->perches[sample];
    int32_t known = samples->fine_seen[sample], seen = 0;
    int count = 0;
    for (int i = 0; i < PACKET_SIZE; i++) {
        Point point = point_add(centre->point, point_of(samples->fine_offsets[i]));
        if (known >= 0 ? known >> i & 1 : clearing_joins(&samples->clearing, centre, point)) {
            points[count++] = float3_of(point);
            seen |= 1 << i;
        }
    }
    samples->fine_seen[sample] = seen;
    return count;
}
