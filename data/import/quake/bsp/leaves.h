/* The leaves of a compiled level's BSP trees as convex volumes, with the faces that lie on them. */
#pragma once

#include "data/import/quake/bsp/bsp_file.h"
#include "data/import/scene/scene.h"

/* In units. Compilers move vertices by up to half of this, and files round them to single
 * precision. */
#define BSP_TOLERANCE 0.1

/* The part of a face that touches one leaf. */
typedef struct FaceFragment {
    const BspFace *face;
    Polygon polygon;
} FaceFragment;

typedef struct BspLeaf {
    SceneBrush volume; /* has only planes, polygons and bounds */
    BspContents contents;
    FaceFragment *fragments; /* faces on its boundary, whether they point out or in */
} BspLeaf;

/* Limits the work of all the walks through one file's trees, since a damaged tree may have
 * cycles. */
typedef struct LeafFinder {
    const Bsp *bsp;
    long work;
    bool gave_up; /* a limit was reached, so leaves are missing */
} LeafFinder;

void leaves_count_work(LeafFinder *finder, long steps);

/* The leaves of one hull that fill `box`, clipped to it. */
BspLeaf *leaves_find(LeafFinder *finder, const BspModel *model, BspHull hull, const Bounds *box,
                     bool with_fragments);
void leaves_free(BspLeaf *leaves);

/* Whether any hull 0 leaf in `box` is solid; quicker than leaves_find(). True if the finder gives
 * up. */
bool leaves_meet_solid(LeafFinder *finder, const BspModel *model, const Bounds *box);

BspContents leaves_contents_at(const Bsp *bsp, const BspModel *model, Point point);
