/* make-statue knot|urn: writes one of the bundled level's statues to standard output, as an OBJ
 * with Y up, colours at its vertices and no normals. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/real.h"

/* A tube, as rings of points. */
typedef struct Statue {
    const char *name;
    Point (*point)(int ring, double turn); /* Z is up */
    int rings, sides;
    bool is_loop;
    Point colour;
} Statue;

enum { KNOT_RINGS = 60, URN_RINGS = 15 };

static Point trefoil(double angle)
{
    double reach = 10 + 4.5 * cos(3 * angle);
    return point_make(reach * sin(2 * angle), 5 * sin(3 * angle), reach * cos(2 * angle));
}

static Point knot_point(int ring, double turn)
{
    double angle = 2 * M_PI * ring / KNOT_RINGS;
    Point middle = trefoil(angle),
          ahead = point_unit(point_subtract(trefoil(angle + 0.01), middle));
    Point across = point_unit(point_cross(ahead, point_make(0, 1, 0)));
    return point_along(point_along(middle, across, 2.6 * cos(turn)), point_cross(ahead, across),
                       2.6 * sin(turn));
}

static Point urn_point(int ring, double turn)
{
    /* Radius, height and the depth of the flutes. */
    static const double PROFILE[URN_RINGS][3] = {
        {11, 0, 0},    {11, 4, 0},  {6, 6, 0},   {4, 10, 0},    {6, 14, 0},
        {12, 18, 0.7}, {15, 25, 1}, {15, 32, 1}, {12, 38, 0.6}, {8, 42, 0},
        {8, 46, 0},    {12, 51, 0}, {10, 52, 0}, {6, 47, 0},    {0, 45, 0}};
    double radius = PROFILE[ring][0] + PROFILE[ring][2] * cos(12 * turn) / 2;
    return point_make(radius * cos(turn), radius * sin(turn), PROFILE[ring][1]);
}

static void write_statue(const Statue *statue)
{
    int sides = statue->sides, count = statue->rings * sides;
    for (int i = 0; i < count; i++) {
        Point point = statue->point(i / sides, 2 * M_PI * (i % sides) / sides);
        printf("v %.3f %.3f %.3f %.2f %.2f %.2f\n", point.x, point.z, -point.y, statue->colour.x,
               statue->colour.y, statue->colour.z);
    }
    for (int i = 0; i < count - (statue->is_loop ? 0 : sides); i++) {
        int beside = i - i % sides + (i + 1) % sides;
        printf("f %d %d %d %d\n", i + 1, beside + 1, (beside + sides) % count + 1,
               (i + sides) % count + 1);
    }
}

int main(int argc, char **argv)
{
    static const Statue STATUES[] = {{"knot", knot_point, KNOT_RINGS, 8, true, {{1, 0.82, 0.45}}},
                                     {"urn", urn_point, URN_RINGS, 24, false, {{0.72, 0.68, 0.6}}}};
    for (size_t i = 0; argc == 2 && i < sizeof STATUES / sizeof *STATUES; i++)
        if (strcmp(argv[1], STATUES[i].name) == 0) {
            write_statue(&STATUES[i]);
            return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    fputs("usage: make-statue knot|urn\n", stderr);
    return EXIT_FAILURE;
}
