/* Turns a compiled model back into brushes. Each solid or liquid leaf is one, whose sides are
 * shared out among the faces that lie on them, so the level stays sealed however its corners were
 * rounded.
 */
#pragma once

#include "data/import/quake/bsp/leaves.h"
#include "data/import/quake/map/parser.h"

/* If `keeps_lightmaps`, no side spans two faces, and its `stored_lightmap` is 1 more than its
 * face's index.
 */
MapBrush *bsp_decompile(LeafFinder *finder, LeafFinder *clip_finder, const BspModel *model,
                        bool keeps_lightmaps);
