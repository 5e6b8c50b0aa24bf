/* A bounding volume hierarchy that finds, among many boxes, those near a given one. */
#pragma once

#include "data/bake/common/median_split.h"

typedef struct BoxNode BoxNode;

/* Its arrays are stb_ds arrays. Several threads may search it at once. */
typedef struct BoxTree {
    Bounds *boxes;
    BoxNode *nodes;
} BoxTree;

/* Takes `boxes`. An empty box is never found. */
BoxTree box_tree_create(Bounds *boxes);
void box_tree_free(BoxTree *tree);

/* Gives the indices of the boxes within `margin` of `box`, in rising order, as a new array. */
int *box_tree_find(const BoxTree *tree, const Bounds *box, double margin);
