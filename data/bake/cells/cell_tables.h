/* Writes a BSP tree and its portals as the level's BSP nodes, cells, walls, inlets and detail
 * nodes. */
#pragma once

#include "data/bake/cells/facets.h"
#include "data/bake/cells/portals.h"

/* Consumes `faces`, which have their surfaces, and writes the pieces that can be seen. */
void cell_tables_write(FacetWriter *writer, PortalGraph *graph, Face *faces);
