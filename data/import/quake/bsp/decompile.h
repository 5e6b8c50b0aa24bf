/* Decompiles a BSP model into brushes. Each solid or liquid leaf becomes a brush, whose sides are
 * split among the faces that lie on them. So the level stays sealed however its vertices were
 * rounded. */
#pragma once

#include "data/import/quake/bsp/leaves.h"
#include "data/import/quake/map/parser.h"

/* If `keeps_lightmaps`, no side spans two faces, and a side's `stored_lightmap` is 1 more than its
 * face's index. */
MapBrush *bsp_decompile(LeafFinder *finder, LeafFinder *clip_finder, const BspModel *model,
                        bool keeps_lightmaps);
