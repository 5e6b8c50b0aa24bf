#include "data/import/scene/scene_triggers.h"

#include <stdlib.h>

#include "data/base/assert.h"
#include "data/import/base/array.h"

/* Adds two planes perpendicular to `direction`, which enclose both points and are at least 1 unit
 * apart. */
static void add_slab(Linear **volume, Point direction, Point a, Point b)
{
    double middle = point_dot(direction, point_add(a, b)) / 2;
    double half = fmax(fabs(point_dot(direction, point_subtract(a, b))), 1) / 2;
    arrput(*volume, ((Linear){direction, -middle - half}));
    arrput(*volume, ((Linear){point_scale(direction, -1), middle - half}));
}

static Linear *vertical_box(Point along, Point a, Point b)
{
    Linear *volume = NULL;
    add_slab(&volume, along, a, b);
    add_slab(&volume, point_make(-along.y, along.x, 0), a, b);
    add_slab(&volume, point_make(0, 0, 1), a, b);
    return volume;
}

Linear *volume_of_bounds(Bounds bounds)
{
    return vertical_box(point_make(1, 0, 0), bounds.low, bounds.high);
}

Linear *volume_of_line(Point from, Point to)
{
    ASSERT(from.x != to.x || from.y != to.y);
    return vertical_box(point_unit(point_make(to.x - from.x, to.y - from.y, 0)), from, to);
}

void scene_trigger_free(SceneTrigger *trigger)
{
    FOR_EACH (action, trigger->actions)
        free(action->text);
    arrfree(trigger->actions);
    arrfree(trigger->volume);
}
