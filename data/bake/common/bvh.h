/* A BVH (bounding volume hierarchy) that finds, among many boxes, those near a given one. */
#pragma once

#include "data/bake/common/median_split.h"

typedef struct BvhNode BvhNode;

/* Both arrays are stb_ds arrays. Several threads may search one tree at once. */
typedef struct Bvh {
    Bounds *boxes;
    BvhNode *nodes;
} Bvh;

/* Takes ownership of `boxes`, an stb_ds array. An empty box is never found. */
Bvh bvh_create(Bounds *boxes);
void bvh_free(Bvh *tree);

/* Gives the indices of the boxes within `margin` units of `box`, in rising order, as a new stb_ds
 * array. */
int *bvh_find(const Bvh *tree, const Bounds *box, double margin);
