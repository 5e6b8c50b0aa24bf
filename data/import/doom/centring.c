#include "data/import/doom/centring.h"

enum {
    MAP_EXTENT = LEVEL_EXTENT - 1000, /* leaves room for the solid around the level */
    FLAT_GRID = 64,                   /* a shift by a multiple of this keeps the flats aligned */
};

static int shift_to_zero(double place)
{
    return -FLAT_GRID * (int)lrint(place / FLAT_GRID);
}

static bool fits(double low, double high)
{
    return low >= -MAP_EXTENT && high <= MAP_EXTENT;
}

static int compare_ints(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

/* The vertical shift that centres the level, or 0. Skies and control sectors often have extreme
 * heights, so the median floor decides. */
static int height_shift(const DoomMap *map)
{
    int *floors = ZEROS_FOR(map->sectors, int), count = 0;
    bool all_fit = true;
    FOR_EACH (sector, map->sectors) {
        floors[count++] = sector->planes[DOOM_FLOOR].height;
        all_fit &= sector->planes[DOOM_FLOOR].height >= -DOOM_HEIGHT_EXTENT &&
                   sector->planes[DOOM_CEILING].height <= DOOM_HEIGHT_EXTENT;
    }
    qsort(floors, count, sizeof *floors, compare_ints);
    int median = floors[count / 2];
    free(floors);
    return all_fit || abs(median) <= DOOM_HEIGHT_EXTENT / 2 ? 0 : shift_to_zero(median);
}

static void shift_heights(DoomMap *map, int shift, DoomWarnings *warnings)
{
    FOR_EACH (sector, map->sectors)
        for (DoomPlane *sector_plane = sector->planes;
             sector_plane < sector->planes + DOOM_PLANE_COUNT; sector_plane++) {
            int wanted = sector_plane->height + shift;
            sector_plane->height = int_clamp(wanted, -DOOM_HEIGHT_EXTENT, DOOM_HEIGHT_EXTENT);
            sector_plane->low = sector_plane->high = sector_plane->height;
            if (sector_plane->height != wanted)
                doom_warn(warnings, RECORD_SECTOR, (int)(sector - map->sectors),
                          "a height past the limit of %d from 0 is cut to that",
                          DOOM_HEIGHT_EXTENT);
        }
}

const char *doom_map_centre(DoomMap *map, DoomWarnings *warnings)
{
    Bounds bounds = bounds_empty();
    FOR_EACH (line, map->lines) {
        bounds_include(&bounds, line->ends[0]);
        bounds_include(&bounds, line->ends[1]);
    }
    int shift[3] = {0, 0, height_shift(map)};
    for (int axis = 0; axis < 2; axis++) {
        double low = bounds.low.axis[axis], high = bounds.high.axis[axis];
        shift[axis] = fits(low, high) ? 0 : shift_to_zero((low + high) / 2);
        _Static_assert(2 * MAP_EXTENT - FLAT_GRID == 29936, "the message states the limit");
        if (!fits(low + shift[axis], high + shift[axis]))
            return "is past the limit of 29936 units across";
    }
    if (shift[0] || shift[1] || shift[2])
        doom_warn(warnings, RECORD_NONE, 0,
                  "it lies too far from the origin, so everything in it is moved by %d %d %d",
                  shift[0], shift[1], shift[2]);
    FOR_EACH (line, map->lines)
        for (int end = 0; end < 2; end++)
            line->ends[end] = point_add(line->ends[end], point_make(shift[0], shift[1], 0));
    FOR_EACH (thing, map->things) {
        thing->x += shift[0];
        thing->y += shift[1];
    }
    shift_heights(map, shift[2], warnings);
    return NULL;
}
