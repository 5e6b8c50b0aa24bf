/* Portal generation and flood fill: finds which leaves of the structural BSP tree are empty, the
 * portals between them, and whether the level is sealed. A level stores its portals as inlets. */
#pragma once

#include "data/bake/cells/bsp.h"

/* A convex opening between two empty leaves. */
typedef struct Portal {
    Polygon polygon;
    BspTree *split;   /* the node in whose plane it lies */
    BspTree *leaf[2]; /* by SIDE_FRONT and SIDE_BACK */
} Portal;

/* Whether a portal extends to the edge of the world, and so is outside the level. */
bool portal_reaches_void(const Portal *portal);

typedef struct PortalGraph {
    BspTree *root; /* its nodes hold no faces */
    int leaf_count;
    Portal *portals;
    bool sealed;
    bool leaks; /* both this and `sealed` are false if every flood origin is in solid */
    Point leak; /* a flood origin with a way out, if the level leaks */
    const BspTree *leak_leaf; /* the open leaf that `leak` is in or touches */
} PortalGraph;

/* Consumes `faces`, which must bound closed volumes. If the scene's flood origins have no way out
 * to the void, only the leaves that they can reach stay open. */
PortalGraph portal_graph_build(Face *faces, const Scene *scene, BspPurpose purpose);
void portal_graph_free(PortalGraph *graph);

/* Whether a point is in an open leaf, or touches one. */
bool portal_graph_is_open_at(const PortalGraph *graph, Point point);

/* Whether a face looks into any open leaf. */
bool portal_graph_shows(const PortalGraph *graph, const Face *face);
