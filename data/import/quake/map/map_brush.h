/* Converts the brushes of a .map file into scene brushes: their polygons, role and textures. */
#pragma once

#include "data/import/geometry/plane_pool.h"
#include "data/import/quake/map/parser.h"
#include "data/import/quake/textures/quake_textures.h"

/* What the brushes of one file share. */
typedef struct BrushBuilder {
    Scene *scene;
    Report *report;
    QuakeTextures textures;
    PlanePool planes;
    int path_point_count; /* path points of all movers so far */
} BrushBuilder;

/* The box around brushes that are not to be added, such as a trigger's. It is empty if none
 * encloses anything. */
Bounds map_brush_bounds(BrushBuilder *builder, const MapBrush *sources);

/* Adds `source` to the scene, unless it only guides a compiler or encloses nothing. It has the
 * role, mover and shading of `prototype`, but its textures may give it another role. */
bool map_brush_add(BrushBuilder *builder, const MapBrush *source, const SceneBrush *prototype);
