/* make-model NAME: writes one of the bundled level's models to standard output, as an OBJ with Y
 * up, colours at its vertices and no normals. Each is a few tubes. In here Z is up. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/import/base/noise.h"
#include "data/import/geometry/real.h"

/* A tube's elliptical cross-section. Its radii are `wide` along the tube's `width_axis`, and `deep`
 * across that. */
typedef struct Ring {
    Point middle;
    double wide, deep;
} Ring;

typedef struct Tube {
    Point colour, width_axis;
    int sides;
    double roughness; /* the share of its radius by which a vertex is jittered */
    bool is_loop;
} Tube;

#define WRITE_TUBE(tube, rings) write_tube(tube, rings, sizeof(rings) / sizeof *(rings))

static const Point ALONG_X = {{1, 0, 0}}, ALONG_Y = {{0, 1, 0}};

static Point point_on(Tube tube, const Ring *rings, int count, int index)
{
    int ring = index / tube.sides;
    int before = tube.is_loop ? (ring + count - 1) % count : int_max(ring - 1, 0);
    int after = tube.is_loop ? (ring + 1) % count : int_min(ring + 1, count - 1);
    Point ahead = point_unit(point_subtract(rings[after].middle, rings[before].middle));
    Point deep = point_unit(point_cross(ahead, tube.width_axis)), wide = point_cross(deep, ahead);
    double turn = 2 * M_PI * index / tube.sides;
    double size = 1 + tube.roughness * (2 * noise_at(index, count, 0) - 1);
    return point_along(point_along(rings[ring].middle, wide, size * rings[ring].wide * cos(turn)),
                       deep, size * rings[ring].deep * sin(turn));
}

/* Faces use OBJ's negative indices, which count back from the last vertex written. */
static void write_tube(Tube tube, const Ring *rings, int count)
{
    const int sides = tube.sides, points = count * sides;
    for (int i = 0; i < points; i++) {
        Point point = point_on(tube, rings, count, i);
        printf("v %.3f %.3f %.3f %.2f %.2f %.2f\n", point.x, point.z, -point.y, tube.colour.x,
               tube.colour.y, tube.colour.z);
    }
    for (int i = 0; i < points - (tube.is_loop ? 0 : sides); i++) {
        int beside = i - i % sides + (i + 1) % sides;
        int corners[] = {i, beside, (beside + sides) % points, (i + sides) % points};
        fputs("f", stdout);
        for (int j = 0; j < 4; j++)
            if (j % 2 || rings[corners[j] / sides].wide > 0)
                printf(" %d", corners[j] - points);
        puts("");
    }
}

/* Writes a surface of revolution about Z, from pairs of a radius and a height. */
static void write_lathe(Tube tube, const double (*profile)[2], int count)
{
    Ring rings[count];
    for (int i = 0; i < count; i++)
        rings[i] = (Ring){{.z = profile[i][1]}, profile[i][0], profile[i][0]};
    tube.width_axis = ALONG_X;
    write_tube(tube, rings, count);
}

#define WRITE_LATHE(tube, profile) write_lathe(tube, profile, sizeof(profile) / sizeof *(profile))

/* A dolphin that leaps along X, from a wave. */
static void write_dolphin(void)
{
    static const Ring BODY[] = {
        {{{-17, 0, 11}}, 0, 0},        {{{-18, 0, 16}}, 1.3, 1.7},  {{{-18, 0, 23}}, 2.2, 3},
        {{{-15, 0, 31}}, 3.8, 4.6},    {{{-10, 0, 38}}, 5.2, 6},    {{{-2, 0, 43}}, 6, 6.6},
        {{{6, 0, 45}}, 5.7, 6.2},      {{{13, 0, 44.5}}, 4.8, 5.2}, {{{18, 0, 43}}, 3.6, 3.9},
        {{{20.5, 0, 41.2}}, 1.8, 1.7}, {{{25, 0, 39.5}}, 1.2, 1},   {{{26.5, 0, 39}}, 0, 0}};
    static const Ring BACK_FIN[] = {
        {{{-5, 0, 46}}, 1.2, 5}, {{{-10, 0, 51}}, 0.7, 2.4}, {{{-16, 0, 52.5}}, 0, 0}};
    static const double WAVE[][2] = {{13, 0}, {11, 3}, {6, 6}, {0, 8}};
    const Point colour = {{0.4, 0.78, 0.74}};
    WRITE_TUBE(((Tube){colour, ALONG_Y, .sides = 8}), BODY);
    WRITE_TUBE(((Tube){colour, ALONG_Y, .sides = 4}), BACK_FIN);
    for (int side = -1; side <= 1; side += 2) {
        const Ring flipper[] = {{{{9, 4 * side, 42}}, 3, 1},
                                {{{6, 8 * side, 37}}, 2.4, 0.6},
                                {{{1, 11 * side, 33}}, 0, 0}};
        const Ring fluke[] = {{{{-17.5, 0, 14}}, 1.2, 2.6},
                              {{{-14, 5 * side, 9}}, 0.9, 3.2},
                              {{{-9, 9 * side, 2}}, 0, 0}};
        WRITE_TUBE(((Tube){colour, ALONG_X, .sides = 4}), flipper);
        WRITE_TUBE(((Tube){colour, ALONG_X, .sides = 4}), fluke);
    }
    WRITE_LATHE(((Tube){colour, .sides = 8, .roughness = 0.2}), WAVE);
}

static void write_knot(void)
{
    enum { RINGS = 36 };
    Ring rings[RINGS];
    for (int i = 0; i < RINGS; i++) {
        double angle = 2 * M_PI * i / RINGS, reach = 14 + 6 * cos(3 * angle);
        rings[i] = (Ring){
            {{reach * sin(2 * angle), 7 * sin(3 * angle), reach * cos(2 * angle)}}, 3.8, 3.8};
    }
    WRITE_TUBE(((Tube){{{1, 0.94, 0.8}}, ALONG_Y, .sides = 6, .is_loop = true}), rings);
}

static void write_urn(void)
{
    static const double PROFILE[][2] = {{9, 0},   {9, 3},  {4, 6},  {4, 10},  {11, 16}, {15, 25},
                                        {14, 33}, {8, 40}, {7, 44}, {10, 47}, {3, 51},  {0, 56}};
    WRITE_LATHE(((Tube){{{0.82, 0.52, 0.34}}, .sides = 12}), PROFILE);
}

/* A sphere of radius 1. */
static void write_ball(Point colour)
{
    enum { RINGS = 7 };
    Ring rings[RINGS];
    for (int i = 0; i < RINGS; i++) {
        double angle = M_PI * i / (RINGS - 1), radius = i % (RINGS - 1) ? sin(angle) : 0;
        rings[i] = (Ring){{.z = -cos(angle)}, radius, radius};
    }
    WRITE_TUBE(((Tube){colour, ALONG_X, .sides = 12}), rings);
}

static void write_sun(void)
{
    write_ball(point_make(1, 0.86, 0.45));
}

static void write_planet(void)
{
    write_ball(point_make(0.5, 0.7, 0.9));
}

/* A rod of length 1 along X. */
static void write_rod(void)
{
    static const Ring ROD[] = {{{{0, 0, 0}}, 0.7, 0.7}, {{{1, 0, 0}}, 0.7, 0.7}};
    WRITE_TUBE(((Tube){{{0.8, 0.62, 0.28}}, ALONG_Y, .sides = 4}), ROD);
}

static void write_menhir(void)
{
    static const Ring STONE[] = {{{{0, 0, -16}}, 20, 12},
                                 {{{0, 0, 20}}, 22, 13},
                                 {{{2, 0, 56}}, 19, 11},
                                 {{{4, 1, 84}}, 13, 8},
                                 {{{8, 1, 94}}, 0, 0}};
    WRITE_TUBE(((Tube){{{0.6, 0.58, 0.53}}, ALONG_X, .sides = 6, .roughness = 0.18}), STONE);
}

static void write_pine(void)
{
    static const double TRUNK[][2] = {{2, -5}, {1.4, 10}};
    static const double BOUGHS[][2] = {{0, 9},  {15, 10}, {6, 22}, {12, 23},
                                       {4, 35}, {8, 36},  {0, 54}};
    WRITE_LATHE(((Tube){{{0.36, 0.25, 0.16}}, .sides = 3}), TRUNK);
    WRITE_LATHE(((Tube){{{0.17, 0.29, 0.15}}, .sides = 7, .roughness = 0.22}), BOUGHS);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write)(void);
    } MODELS[] = {{"dolphin", write_dolphin}, {"knot", write_knot},     {"urn", write_urn},
                  {"sun", write_sun},         {"planet", write_planet}, {"rod", write_rod},
                  {"menhir", write_menhir},   {"pine", write_pine}};
    for (size_t i = 0; argc == 2 && i < sizeof MODELS / sizeof *MODELS; i++)
        if (strcmp(argv[1], MODELS[i].name) == 0) {
            MODELS[i].write();
            return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    fputs("usage: make-model NAME\n", stderr);
    return EXIT_FAILURE;
}
