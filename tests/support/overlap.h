/* How deep a box is in a scene's brushes, by separating axes in double precision. It uses only the
 * brushes' corners, and nothing that the baker or the World works out. */
#pragma once

#include "data/import/scene/scene.h"

/* The length of the shortest move that would part a brush and a box, or 0 if they are apart. */
double overlap_depth(const SceneBrush *brush, const Bounds *box);
