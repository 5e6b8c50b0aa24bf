/* Writes polygons into a draft, with each vertex stored once so that it is transformed once. */
#pragma once

#include "data/bake/cells/faces.h"
#include "data/bake/common/draft.h"

typedef struct VertexEntry {
    Vector key;
    uint32_t value;
} VertexEntry;

typedef struct FacetWriter {
    Draft *draft;
    VertexEntry *shared; /* an stb_ds map */
    bool too_deep;       /* a tree has passed TREE_DEPTH_LIMIT */
} FacetWriter;

/* What is written from now on shares no vertex with what went before, so it can move apart. */
void facets_unshare_vertices(FacetWriter *writer);

/* A polygon takes several outlines if it has more than CORNER_LIMIT corners. */
int facets_outline_count(const Polygon *polygon);
Outline facets_write_outline(FacetWriter *writer, const Polygon *polygon, int which);

void facets_write(FacetWriter *writer, const Face *face);

/* Consumes `faces`, and writes them under a tree of details. Returns its root, or NO_NODE. */
int32_t facets_write_details(FacetWriter *writer, Face *faces);
