#include "tests/support/meter.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

Meter meter_open(const Level *level)
{
    Meter meter = {.level = level};
    lightmaps_create(&meter.arena, level);
    size_t size = (meter.arena.used / ARENA_ALIGNMENT + 1) * ARENA_ALIGNMENT;
    meter.arena = (Arena){memset(aligned_alloc(ARENA_ALIGNMENT, size), 0, size), size, 0};
    meter.lightmaps = lightmaps_create(&meter.arena, level);
    ck_assert_ptr_nonnull(meter.lightmaps);
    return meter;
}

void meter_close(Meter *meter)
{
    free(meter->arena.memory);
}

Point meter_sample(const Meter *meter, uint32_t surface, int sample)
{
    const uint32_t *total = lightmaps_totals(meter->lightmaps, surface)[sample].channel;
    return point_scale(point_make((int32_t)total[0], (int32_t)total[1], (int32_t)total[2]),
                       1.0 / (1 << TOTAL_FRACTION_BITS));
}

static Point real(Vector vector, int bits)
{
    return point_scale(point_make(vector.x, vector.y, vector.z), 1.0 / (1 << bits));
}

static bool read_surface(const Meter *meter, uint32_t index, Point point, Point normal,
                         Reading *reading)
{
    const Surface *surface = &meter->level->surfaces[index];
    Point offset = point_subtract(point, real(surface->anchor, 16));
    if (surface->kind != SURFACE_LIT || point_dot(real(surface->normal, 30), normal) < 0.999 ||
        fabs(point_dot(offset, normal)) > 0.01)
        return false;
    int last[2] = {surface_sample_columns(surface) - 1, surface_sample_rows(surface) - 1}, cell[2];
    double within[2];
    for (int axis = 0; axis < 2; axis++) {
        double at = (point_dot(offset, real(surface->axis[axis], 24)) +
                     surface->anchor_texel[axis] / 65536.0) /
                    (1 << surface->light_shift);
        if (at < -1e-3 || at > last[axis] + 1e-3)
            return false;
        cell[axis] = int_min((int)at, last[axis] - 1);
        within[axis] = at - cell[axis];
    }
    *reading = (Reading){0};
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2, y = corner / 2;
        Point total = meter_sample(meter, index, (cell[1] + y) * (last[0] + 1) + cell[0] + x);
        double weight = (x ? within[0] : 1 - within[0]) * (y ? within[1] : 1 - within[1]);
        reading->light = point_along(reading->light, total, weight);
        for (int c = 0; c < 3; c++)
            reading->shade.axis[c] +=
                weight * colours_shade(meter->level->colours, (int32_t)total.axis[c]);
    }
    return true;
}

Reading meter_read(const Meter *meter, Point point, Point normal)
{
    Reading reading = {0};
    for (uint32_t i = 0; i < meter->level->surface_count; i++) {
        Reading own;
        if (!read_surface(meter, i, point, normal, &own))
            continue;
        if (reading.surfaces == 0)
            reading = own;
        reading.surfaces++;
        reading.spread = fmax(reading.spread, fabs(own.light.y - reading.light.y));
    }
    if (reading.surfaces == 0)
        ck_abort_msg("no surface at %g %g %g", point.x, point.y, point.z);
    return reading;
}
