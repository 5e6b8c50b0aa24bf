/* Divides space by the planes of faces, until every face lies in a dividing plane. */
#pragma once

#include "data/bake/cells/faces.h"

typedef struct BspTree BspTree;

/* A convex region. It is a leaf if it has no children; otherwise it has both. */
struct BspTree {
    Linear plane;
    BspTree *child[2];  /* by side */
    Face *faces;        /* in the plane, or inside a leaf */
    double empty_votes; /* of a leaf: the area of the faces that look into it, less those that look
                        away */
    bool open;          /* a leaf that can be seen into */
    int index;          /* for whoever numbers the parts */
};

typedef enum BspPurpose {
    BSP_FOR_FLOOD,  /* any tree will do */
    BSP_FOR_CELLS,  /* few, large cells */
    BSP_FOR_DETAIL, /* few facets, in compact groups */
} BspPurpose;

/* Consumes `faces`. */
BspTree *bsp_tree_build(Face *faces, BspPurpose purpose);
void bsp_tree_free(BspTree *node);

/* Given the piece of a polygon that has reached `leaf`, which it must not keep. */
typedef void LeafVisitor(void *context, BspTree *leaf, const Polygon *piece);

/* Cuts `polygon` down to the leaves. Where it lies in a plane it goes the way of `toward`. */
void bsp_tree_filter(BspTree *node, const Polygon *polygon, Point toward, LeafVisitor *visit,
                     void *context);

/* Consumes a face, and leaves its pieces in the planes they lie in, or else in leaves. */
void bsp_tree_insert(BspTree *node, Face face);
