/* The geometry of a level: a BSP tree, whose leaves are convex cells, joined by inlets. In other
 * engines' words a cell is a BSP leaf, an inlet is a portal, and a facet is a face. */
#pragma once

#include "data/math/vector.h"

enum {
    LEVEL_EXTENT = 16000,   /* units: no coordinate is farther from 0 */
    TREE_DEPTH_LIMIT = 200, /* of the BSP tree and of a detail tree, which bounds recursion */
    CORNER_LIMIT = 32,      /* corners of one facet or inlet */
    NO_NODE = -1,
};

_Static_assert(2 * LEVEL_EXTENT <= INT16_MAX, "any two Fixed16 coordinates can be subtracted");

/* The sides of a plane. Its normal points to the front. */
enum { SIDE_FRONT, SIDE_BACK };

/* A convex polygon (a winding): a run of `corners`, each of which is an index into `vertices`. They
 * go anticlockwise, seen from the front. */
typedef struct Outline {
    uint32_t first_corner, corner_count;
} Outline;

/* A face: a convex polygon that shows part of a Surface. No BSP or detail plane crosses it, so
 * facets can be drawn in exact order without a depth buffer. */
typedef struct Facet {
    Outline outline;
    uint32_t surface;
} Facet;

/* The children and parent of a BSP or detail node, as indices into its own table. Parents come
 * before their children. */
typedef struct TreeLinks {
    int32_t child[2]; /* at SIDE_FRONT and SIDE_BACK */
    int32_t parent;   /* NO_NODE at a root */
    uint32_t depth;   /* 0 at a root */
} TreeLinks;

/* A node of the BSP tree over the structural brushes. Node 0 is the root. A child is another node
 * if it is 0 or more, solid rock if it is NO_NODE, and otherwise a cell: see cell_child(). */
typedef struct BspNode {
    Plane plane;
    TreeLinks links;
} BspNode;

/* Turns a cell's index into a BSP node's child, and back. */
static inline int32_t cell_child(int32_t index)
{
    return -2 - index;
}

/* A node of a detail tree: a small BSP tree that orders the facets inside one cell or one mover,
 * and splits no cell. A child is another detail node, or NO_NODE. */
typedef struct DetailNode {
    Plane plane;
    TreeLinks links;
    Box bounds;                   /* of the facets in this node and below it */
    uint32_t subtree_facet_count; /* how many facets are in this node and below it */
    uint32_t first_facet;         /* the facets in `plane`: first those that face its front */
    uint16_t facet_count[2];      /* how many face SIDE_FRONT and SIDE_BACK */
} DetailNode;

/* The first of a node's facets that face `side`. */
static inline uint32_t detail_first_facet(const DetailNode *detail, int side)
{
    return detail->first_facet + (side == SIDE_BACK ? detail->facet_count[SIDE_FRONT] : 0);
}

/* A facet on the boundary of a cell. It lies in the plane of `bsp_node`, an ancestor of the cell,
 * and may bound other cells too. */
typedef struct Wall {
    uint32_t facet, bsp_node;
} Wall;

/* A portal: an opening from a cell into its neighbour. It lies in the plane of `bsp_node`, an
 * ancestor of the cell. */
typedef struct Inlet {
    Outline outline; /* wound either way */
    uint32_t bsp_node;
    uint32_t beyond; /* the cell on the other side */
} Inlet;

/* A leaf of the BSP tree: a convex volume of open space, bounded by its walls and inlets. */
typedef struct Cell {
    uint32_t parent;                   /* a BSP node */
    int32_t detail;                    /* the root of its detail tree, or NO_NODE */
    uint32_t first_wall, wall_count;   /* in `walls` */
    uint32_t first_inlet, inlet_count; /* in `inlets` */
} Cell;
