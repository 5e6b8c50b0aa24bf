/* The air of a level: which leaves of its structure are open, and the portals between them. */
#pragma once

#include "data/bake/cells/bsp.h"

typedef struct Portal {
    Polygon polygon;
    BspTree *split;   /* whose plane it lies in */
    BspTree *leaf[2]; /* by side */
} Portal;

bool portal_reaches_void(const Portal *portal);

typedef struct PortalGraph {
    BspTree *root; /* holds no faces */
    int leaf_count;
    Portal *portals;
    bool sealed;
    bool leaks;               /* it may be neither, if every landmark is buried */
    Point leak;               /* a landmark with a way out, if it leaks */
    const BspTree *leak_leaf; /* the open leaf that it is in or touches */
} PortalGraph;

/* Consumes `faces`, which must be closed. If the scene's landmarks have no way out to the void,
 * only the air that they can reach stays open. */
PortalGraph portal_graph_build(Face *faces, const Scene *scene, BspPurpose purpose);
void portal_graph_free(PortalGraph *graph);

/* Whether a point is in an open leaf, or touches one. */
bool portal_graph_is_open_at(const PortalGraph *graph, Point point);

/* Whether a face looks into any open leaf. */
bool portal_graph_shows(const PortalGraph *graph, const Face *face);
