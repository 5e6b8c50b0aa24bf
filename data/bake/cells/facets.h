/* Writes polygons into a draft as facets, and builds the detail BSP trees that order them. Each
 * vertex is stored once, so that it is transformed once. */
#pragma once

#include "data/bake/cells/faces.h"
#include "data/bake/common/draft.h"

typedef struct VertexEntry {
    Vector key;
    uint32_t value;
} VertexEntry;

typedef struct FacetWriter {
    Draft *draft;
    VertexEntry *shared; /* an stb_ds map from position to vertex index */
    bool too_deep;       /* a tree has passed TREE_DEPTH_LIMIT */
} FacetWriter;

/* Frees the map of shared vertices. Later facets share no vertex with earlier ones, so a mover can
 * move apart from the world. */
void facets_unshare_vertices(FacetWriter *writer);

/* A polygon takes several outlines if it has more than CORNER_LIMIT corners. */
int facets_outline_count(const Polygon *polygon);
Outline facets_write_outline(FacetWriter *writer, const Polygon *polygon, int which);

void facets_write(FacetWriter *writer, const Face *face);

/* Consumes `faces`, and writes them under a BSP tree of detail nodes. Returns its root, or
 * NO_NODE. */
int32_t facets_write_details(FacetWriter *writer, Face *faces);
