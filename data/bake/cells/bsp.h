/* The BSP tree builder: splits space by the planes of faces, until every face lies in a node's
 * plane. */
#pragma once

#include "data/bake/cells/faces.h"

typedef struct BspTree BspTree;

/* A BSP node and all below it, which is a convex region. A leaf has no children; any other node has
 * both. */
struct BspTree {
    Linear plane;
    BspTree *child[2]; /* by SIDE_FRONT and SIDE_BACK */
    Face *faces;       /* an stb_ds array: the faces in the plane, or inside a leaf */
    /* Of a leaf: the area of the faces that look into it, less that of those that look away. It is
     * negative for a solid leaf. */
    double empty_votes;
    bool open; /* the leaf is empty space that the viewer can reach */
    int index; /* the node's number, set by whichever pass needs one */
};

typedef enum BspPurpose {
    BSP_FOR_FLOOD,  /* quick to build; only for finding the outside */
    BSP_FOR_CELLS,  /* few, large cells */
    BSP_FOR_DETAIL, /* few facets, in compact groups */
} BspPurpose;

/* Builds a tree over `faces`, which it consumes. */
BspTree *bsp_tree_build(Face *faces, BspPurpose purpose);
void bsp_tree_free(BspTree *node);

/* Called with the piece of a polygon that has reached `leaf`. The piece lasts only for the call. */
typedef void LeafVisitor(void *context, BspTree *leaf, const Polygon *piece);

/* Filters `polygon` down the tree, splitting it as needed, and visits each leaf that it reaches.
 * Where it lies in a node's plane, it goes to the side that `toward` points to. */
void bsp_tree_filter(BspTree *node, const Polygon *polygon, Point toward, LeafVisitor *visit,
                     void *context);

/* Consumes a face, and stores each piece of it in the node whose plane it lies in, or else in a
 * leaf. */
void bsp_tree_insert(BspTree *node, Face face);
