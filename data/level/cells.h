/* The shape of a level: a tree of BSP nodes whose leaves are convex cells, joined by inlets. */
#pragma once

#include "data/math/vector.h"

enum {
    LEVEL_EXTENT = 16000, /* no coordinate is farther from 0, so any two can be subtracted */
    TREE_DEPTH_LIMIT = 200,
    CORNER_LIMIT = 32, /* of one facet or inlet */
    NO_NODE = -1,
};

enum { SIDE_FRONT, SIDE_BACK };

/* A convex polygon: indices into `vertices`, in `corners`, anticlockwise seen from the front. */
typedef struct Outline {
    uint32_t first_corner, corner_count;
} Outline;

/* A piece of a surface that no BSP node or detail crosses, so that facets have an exact order. */
typedef struct Facet {
    Outline outline;
    uint32_t surface;
} Facet;

/* Where a node hangs. Parents come before their children. */
typedef struct TreeLinks {
    int32_t child[2]; /* by side */
    int32_t parent;   /* NO_NODE at a root */
    uint32_t depth;   /* 0 at a root */
} TreeLinks;

/* A node of the structural tree, whose root is BSP node 0. A child is a BSP node, NO_NODE for solid
 * rock, or a cell. */
typedef struct BspNode {
    Plane plane;
    TreeLinks links;
} BspNode;

/* Turns a cell's index into a BSP node's child, and back. */
static inline int32_t cell_child(int32_t index)
{
    return -2 - index;
}

/* A node of the small tree that orders the facets inside one cell or one mover. */
typedef struct DetailNode {
    Plane plane;
    TreeLinks links;
    Box bounds;                   /* of the facets here and below */
    uint32_t subtree_facet_count; /* how many facets those are */
    uint32_t first_facet;         /* those in the plane: facing its front first, then its back */
    uint16_t facet_count[2];      /* by side */
} DetailNode;

/* The first of the facets that face one side. */
static inline uint32_t detail_first_facet(const DetailNode *detail, int side)
{
    return detail->first_facet + (side == SIDE_BACK ? detail->facet_count[SIDE_FRONT] : 0);
}

/* A facet that bounds a cell. It lies in a BSP node above the cell, and may bound other cells too.
 */
typedef struct Wall {
    uint32_t facet, bsp_node;
} Wall;

/* An opening out of a cell. It lies in a BSP node above the cell. */
typedef struct Inlet {
    Outline outline; /* wound either way */
    uint32_t bsp_node;
    uint32_t beyond; /* the cell on the other side */
} Inlet;

typedef struct Cell {
    uint32_t parent; /* a BSP node */
    int32_t detail;  /* a root, or NO_NODE */
    uint32_t first_wall, wall_count;
    uint32_t first_inlet, inlet_count;
} Cell;
