#include "data/bake/light/direct/sun_arc.h"

#include "data/level/daylight.h"

#define HOUR_ANGLE (M_PI / (DUSK_HOUR - DAWN_HOUR))
#define LOWEST_SINE 0.01 /* sine of the lowest elevation at which a sun moves */
#define NOON_SINE 0.9    /* sine of the highest elevation, unless the sun starts higher */
#define WIDEST_SHARP 4.0 /* degrees: a smaller penumbra is lost in the cross-fade */

int sun_arc_find_sun(const Scene *scene)
{
    const SceneLamp *best = NULL;
    FOR_EACH (lamp, scene->lamps)
        if (lamp->kind == LAMP_SUN && -lamp->aim.z >= LOWEST_SINE &&
            lamp->brightness > (best ? best->brightness : 0))
            best = lamp;
    return best ? (int)(best - scene->lamps) : -1;
}

int sun_arc_start_hour(const SceneLamp *sun)
{
    int hours = 1; /* since dawn, or before dusk */
    while (DAWN_HOUR + hours < NOON_HOUR && sin(hours * HOUR_ANGLE) * NOON_SINE < -sun->aim.z)
        hours++;
    return sun->aim.x < 0 ? DAWN_HOUR + hours : DUSK_HOUR - hours;
}

/* The arc is cos(angle) * rise + sin(angle) * noon. It runs clockwise, seen from above. */
SceneLamp sun_arc_sun_at(const SceneLamp *sun, int hour)
{
    Point toward = point_scale(sun->aim, -1);
    double start = (sun_arc_start_hour(sun) - DAWN_HOUR) * HOUR_ANGLE;
    double flat = hypot(toward.x, toward.y);
    double turn = flat > 1e-9 ? acos(fmin(fmax(cos(start) / flat, -1), 1)) : 0;
    double bearing = atan2(toward.y, toward.x) + turn;
    Point rise = point_make(cos(bearing), sin(bearing), 0);
    Point noon = point_scale(point_along(toward, rise, -cos(start)), 1 / sin(start));

    double angle = (hour - DAWN_HOUR) * HOUR_ANGLE;
    SceneLamp moved = *sun;
    moved.aim = point_along(point_scale(rise, -cos(angle)), noon, -sin(angle));
    moved.spread = sun->spread > WIDEST_SHARP ? sun->spread : 0;
    return moved;
}
