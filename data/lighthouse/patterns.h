/* The procedural patterns that the bundled textures are made of: noise, masonry and Voronoi cells.
 * All tile with the texture. Those that give a change of tone run from -0.5 to 0.5 at most. */
#pragma once

#include <stdbool.h>

/* A texel's position, and the size of its texture. */
typedef struct TexelPosition {
    int x, y, width, height;
} TexelPosition;

TexelPosition texel_moved(TexelPosition at, double u, double v);
TexelPosition texel_transposed(TexelPosition at); /* swaps x and y */

/* How many texels `at` is inside a rectangle that ends before `right` and `bottom`; negative
 * outside. */
int texel_inset(TexelPosition at, int left, int top, int right, int bottom);

/* Eases from 0 where `value` is `from` to 1 where it is `to`. */
double smoothstep(double value, double from, double to);

/* A repeatable random number for each item, and one for each texel. */
double random_offset(int item, int seed);
double white_noise(TexelPosition at);

/* Cloud-like noise, whose largest bumps are about `wide` by `tall` texels. */
double fractal_noise(TexelPosition at, int wide, int tall);

/* A texel's position within one block of a wall or floor. */
typedef struct MasonryBlock {
    int x, y; /* texels from the block's top left */
    int number;
    double inset;  /* texels from the joint, with the block's corners worn round */
    double relief; /* positive at the top and left edges, negative at the others */
} MasonryBlock;

/* Lays courses of blocks, whose joints are up to `jitter` texels from those of a running bond. */
MasonryBlock block_at(TexelPosition at, int width, int height, int jitter);

/* How a block's tone differs from its material's. */
double block_tone(MasonryBlock block, double variety, double joint);

/* A texel's position within the cell of its nearest jittered seed. Lengths are in seed spacings. */
typedef struct VoronoiCell {
    double x, y; /* the offset from the seed */
    double inset;
    int number;
} VoronoiCell;

VoronoiCell voronoi_at(TexelPosition at, int wide, int tall);
