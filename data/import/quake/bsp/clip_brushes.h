/* Recovers clip brushes from a compiled level. A compiler leaves them only in hull 1, so they are
 * the open space that the player's box cannot sweep, although no wall is in its way. */
#pragma once

#include "data/import/quake/bsp/leaves.h"

/* Returns convex volumes that fill a model's clip brushes. `seen` has its hull 0 leaves within
 * `box`. If the finder gives up, some are missing. */
SceneBrush *bsp_find_clip_brushes(LeafFinder *finder, const BspModel *model, const Bounds *box,
                                  const BspLeaf *seen);
