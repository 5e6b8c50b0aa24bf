/* The patterns that the bundled textures are made of. All repeat with the texture. Those that give
 * a change of tone are centred on 0, and reach 0.5 either way at most. */
#pragma once

#include <stdbool.h>

/* A texel, and the size of its texture. */
typedef struct TexelPosition {
    int x, y, width, height;
} TexelPosition;

TexelPosition texel_moved(TexelPosition at, double u, double v);
TexelPosition texel_transposed(TexelPosition at); /* a quarter, by swapping its axes */

/* How far it is inside a rectangle that ends before `right` and `bottom`; negative outside. */
int texel_inset(TexelPosition at, int left, int top, int right, int bottom);

/* From 0 at `from` to 1 at `to`, smoothly. */
double smoothstep(double value, double from, double to);

double random_offset(int item, int seed);
double white_noise(TexelPosition at);

/* Like cloud, with bumps about that many texels wide and tall. */
double fractal_noise(TexelPosition at, int wide, int tall);

/* One block of a wall or floor, as seen from a texel in it. */
typedef struct MasonryBlock {
    int x, y; /* from its top left */
    int number;
    double inset;  /* from the joint, round its worn corners */
    double relief; /* its edges catch light from the top left */
} MasonryBlock;

/* Courses of blocks, whose joints are up to `jitter` texels from where a bond would have them. */
MasonryBlock block_at(TexelPosition at, int width, int height, int jitter);

/* How a block's tone differs from its material's. */
double block_tone(MasonryBlock block, double variety, double joint);

/* The nearest of some scattered seeds. Lengths are in spacings. */
typedef struct VoronoiCell {
    double x, y; /* from the seed */
    double inset;
    int number;
} VoronoiCell;

VoronoiCell voronoi_at(TexelPosition at, int wide, int tall);
