/* The patterns that the bundled textures are made of. All repeat with the texture. Those that give
 * a change of tone are centred on 0, and reach 0.5 either way at most. */
#pragma once

#include <stdbool.h>

/* A texel, and the size of its texture. */
typedef struct Spot {
    int x, y, width, height;
} Spot;

Spot spot_moved(Spot at, double across, double down);
Spot spot_turned(Spot at); /* a quarter, by swapping its axes */

/* How far it is inside a rectangle that ends before `right` and `bottom`; negative outside. */
int spot_inset(Spot at, int left, int top, int right, int bottom);

/* From 0 at `from` to 1 at `to`, smoothly. */
double ease_between(double value, double from, double to);

double chance(int item, int seed);
double speckle(Spot at);

/* Like cloud, with bumps about that many texels wide and tall. */
double mottle(Spot at, int wide, int tall);

/* One block of a wall or floor, as seen from a texel in it. */
typedef struct Block {
    int x, y; /* from its top left */
    int number;
    double inset;  /* from the joint, round its worn corners */
    double relief; /* its edges catch light from the top left */
} Block;

/* Courses of blocks, whose joints are up to `stray` texels from where a bond would have them. */
Block block_at(Spot at, int width, int height, int stray);

/* How a block's tone differs from its material's. */
double block_tone(Block block, double variety, double joint);

/* The nearest of some scattered seeds. Lengths are in spacings. */
typedef struct Pebble {
    double x, y; /* from the seed */
    double inset;
    int number;
} Pebble;

Pebble pebble_at(Spot at, int wide, int tall);
