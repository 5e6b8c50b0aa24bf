/* Finds clip brushes again. A compiler leaves them only in the hull that says where the player can
 * stand, so they are the air that the player's box cannot sweep, although no wall is in its way. */
#pragma once

#include "data/import/quake/bsp/leaves.h"

/* Convex volumes that fill them. `seen` has the model's leaves within `box`. If the finder
 * gives up, some are missing. */
SceneBrush *bsp_find_clip_brushes(LeafFinder *finder, const BspModel *model, const Bounds *box,
                                  const BspLeaf *seen);
