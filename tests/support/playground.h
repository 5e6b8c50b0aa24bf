/* A viewer in a level that has geometry but no light, and so is quick to bake. An error at any step
 * fails the test. */
#pragma once

#include "app/viewer/console.h"
#include "data/bake/common/draft.h"
#include "tests/support/library.h"
#include "tests/support/map_text.h"

typedef struct Playground {
    Scene scene;
    Draft draft;
    Level level;
    Viewing viewing;
    Viewer *viewer;
    char printed[CONSOLE_LINE_SIZE]; /* the last line that a command printed */
    ConsoleOutput output;
} Playground;

/* Takes over `scene`. */
Playground *playground_from_scene(Scene scene);

/* Begins again, in `level` as it is now. */
void playground_restart(Playground *playground);

void playground_free(Playground *playground);

/* Begins a map with a hall 2048 units square and 512 high, whose floor is centred on the origin. */
MapText playground_hall(void);

/* Adds a side of a brush. The points are clockwise seen from outside. */
void playground_side(MapText *map, Point a, Point b, Point c);

/* Adds a brush to `map`: a convex outline, given anticlockwise in the two axes that follow `axis`
 * (Y Z for X, Z X for Y, X Y for Z), and drawn out along it from `low` to `high`. */
void playground_prism(MapText *map, int axis, double low, double high, int corner_count,
                      const double (*corners)[2]);

/* Frees `map`. The player stands at the origin, facing +X. */
Playground *playground_from_map(MapText *map);

/* Runs console commands, given as a printf format. */
void playground_do(Playground *playground, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Makes `name`, which it borrows, the only level in the viewer's level list. */
void playground_offer_level(Playground *playground, const char *name);

Point playground_eye(Playground *playground);
double playground_mover_position(Playground *playground, int mover);

/* The box of a player whose eye is at `eye`. */
Bounds playground_body(Point eye);

/* How deep `box` is in a brush of the scene, where that stands now. */
double playground_depth(Playground *playground, const SceneBrush *brush, Bounds box);

static inline double real_of_fixed(Fixed16 number)
{
    return number / 65536.0;
}

static inline Point point_of_vector(Vector v)
{
    return point_make(real_of_fixed(v.x), real_of_fixed(v.y), real_of_fixed(v.z));
}

#define assert_point(point, wanted_x, wanted_y, wanted_z, tolerance)                               \
    ck_assert_msg(point_length(point_subtract(point, point_make(wanted_x, wanted_y, wanted_z))) <= \
                      (tolerance),                                                                 \
                  "at %.5f %.5f %.5f", (point).x, (point).y, (point).z)
