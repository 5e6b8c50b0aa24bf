/* Brush geometry: building convex volumes from planes, and splitting and moving them. */
#pragma once

#include "data/import/scene/scene.h"

/* The polygon of plane `index`, clipped by all the others. It is empty if it has no area, or if an
 * earlier plane is the same. */
Polygon brush_side_polygon(const Linear *planes, int count, int index);

/* These two and brush_split() give untextured volumes, with only planes, polygons and bounds. A
 * brush with no sides is empty. */
SceneBrush brush_of_bounds(const Bounds *bounds);
SceneBrush brush_copy(const SceneBrush *brush);

/* Splits `brush` by `plane`, and consumes it. It goes whole to one side if the other part would be
 * thinner than `thinnest`. */
void brush_split(SceneBrush brush, const Linear *plane, double thinnest, SceneBrush *front,
                 SceneBrush *back);

DistanceRange brush_distances(const SceneBrush *brush, const Linear *plane);

/* Translates a brush along with its textures. */
void brush_move(SceneBrush *brush, Point offset);

/* Whether the segment from `from` straight up for `height` units goes through the brush. */
bool brush_crosses_vertical(const SceneBrush *brush, Point from, double height);
