/* The geometry of brushes. */
#pragma once

#include "data/import/scene/scene.h"

/* The part of plane `index` that is behind all the others. It is empty if that has no area, or if
 * an earlier plane is the same. */
Polygon brush_side_polygon(const Linear *planes, int count, int index);

/* These make and cut bare volumes: planes, polygons and bounds. One with no sides is empty. */
SceneBrush brush_of_bounds(const Bounds *bounds);
SceneBrush brush_copy(const SceneBrush *brush);

/* Consumes `brush`. It stays whole rather than lose a part thinner than `thinnest`. */
void brush_split(SceneBrush brush, const Linear *plane, double thinnest, SceneBrush *front,
                 SceneBrush *back);

DistanceRange brush_distances(const SceneBrush *brush, const Linear *plane);

/* Moves it along with its textures. */
void brush_move(SceneBrush *brush, Point offset);

/* Whether the line from `from` straight up for `height` units goes through it. */
bool brush_crosses_vertical(const SceneBrush *brush, Point from, double height);
