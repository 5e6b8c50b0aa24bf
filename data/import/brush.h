/* The geometry of brushes. */
#pragma once

#include "data/import/scene.h"

/* The part of plane `index` that is behind all the others. It is empty if that has no area, or if
 * an earlier plane is the same. */
Polygon brush_side_polygon(const Linear *planes, int count, int index);

/* Moves it along with its textures. */
void brush_move(SceneBrush *brush, Point offset);

/* Whether the line from `from` straight up for `height` units goes through it. */
bool brush_crosses_upright(const SceneBrush *brush, Point from, double height);
