#include "data/bake/light/lightmap/surface_poses.h"

#include "data/bake/light/lightmap/sample_region.h"

static Polygon moved(const Polygon *polygon, Point offset)
{
    Polygon copy = polygon_copy(polygon->points, polygon->count);
    for (int i = 0; i < copy.count; i++)
        copy.points[i] = point_add(copy.points[i], offset);
    return copy;
}

static Berth berth_at(const Berth *home, const Barrier *barrier, int stop)
{
    Berth berth = *home;
    berth.hold.stop = stop;
    berth.owns_polygon = true;
    berth.offset = barrier->offsets[stop];
    berth.sheet.polygon = moved(&home->sheet.polygon, berth.offset);
    berth.sheet.corner = point_add(home->sheet.corner, berth.offset);
    berth.sheet.plane.offset -= point_dot(home->sheet.plane.gradient, berth.offset);
    return berth;
}

static bool is_hidden(const Sheet *sheet, const Obstacles *obstacles)
{
    Polygon lifted = moved(&sheet->polygon, point_scale(sheet->plane.gradient, CLEARING_LIFT));
    Clearing clearing = clearing_create(obstacles, sheet, &lifted);
    bool hidden = COUNT(clearing.pieces) == 0;
    clearing_free(&clearing);
    polygon_free(&lifted);
    return hidden;
}

/* Replaces a surface's berth with one for each stop at which it can be seen, if there is any. */
static void add_stops(Berth **berths, int surface, const Obstacles *obstacles)
{
    const Berth home = (*berths)[surface];
    int last = -1;
    unsigned waiting = 0;
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        Berth berth = berth_at(&home, &obstacles->barriers.all[home.hold.barrier - 1], stop);
        waiting |= 1U << stop;
        if (is_hidden(&berth.sheet, obstacles)) {
            polygon_free(&berth.sheet.polygon);
            continue;
        }
        last = last < 0 ? surface : (int)arraddnindex(*berths, 1);
        berth.stops = waiting;
        (*berths)[last] = berth;
        waiting = 0;
    }
    if (last >= 0)
        (*berths)[last].stops |= waiting;
}

Berth *berths_create(const Draft *draft, const Obstacles *obstacles)
{
    Berth *berths = NULL;
    for (int i = 0; i < COUNT(draft->sheets); i++) {
        uint32_t mover_id = draft->surfaces[i].mover_id;
        arrput(berths,
               ((Berth){i, draft->sheets[i], .stops = ALL_STOPS,
                        .hold = {mover_id ? obstacles->barriers.of_mover[mover_id - 1] : 0, 0}}));
    }
    for (int i = 0; i < COUNT(draft->sheets); i++) {
        int barrier = berths[i].hold.barrier;
        if (barrier && obstacles->barriers.all[barrier - 1].travels &&
            draft->surfaces[i].kind == SURFACE_LIT)
            add_stops(&berths, i, obstacles);
    }
    return berths;
}

void berths_free(Berth *berths)
{
    FOR_EACH (berth, berths)
        if (berth->owns_polygon)
            polygon_free(&berth->sheet.polygon);
    arrfree(berths);
}

Path berth_path(const Berth *berth, Path path)
{
    path = path_given(path, berth->hold.barrier, berth->hold.stop);
    if (berth->stops == ALL_STOPS)
        return path;
    return path_join(path, path_step(berth->hold.barrier, berth->stops));
}
