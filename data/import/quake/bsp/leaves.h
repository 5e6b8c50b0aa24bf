/* The leaves of a compiled level's trees as convex volumes, with the faces that lie on them. */
#pragma once

#include "data/import/quake/bsp/bsp_file.h"
#include "data/import/scene/scene.h"

/* Compilers move corners by up to half of this, and files round them to single precision. */
#define BSP_TOLERANCE 0.1

/* The part of a face that touches one leaf. */
typedef struct FaceFragment {
    const BspFace *face;
    Polygon polygon;
} FaceFragment;

typedef struct BspLeaf {
    SceneBrush volume; /* with planes, polygons and bounds alone */
    BspContents contents;
    FaceFragment *fragments; /* of the faces that look out of it, and of those that look in */
} BspLeaf;

/* All the walks through one file's trees, which might be endless. */
typedef struct LeafFinder {
    const Bsp *bsp;
    long work;
    bool gave_up; /* so there are leaves missing */
} LeafFinder;

void leaves_count_work(LeafFinder *finder, long steps);

/* The leaves that fill `box`, cut to it. */
BspLeaf *leaves_find(LeafFinder *finder, const BspModel *model, BspHull hull, const Bounds *box,
                     bool with_fragments);
void leaves_free(BspLeaf *leaves);

/* Whether any leaf in `box` is solid, which is quicker than finding them. True if it gives up. */
bool leaves_meet_solid(LeafFinder *finder, const BspModel *model, const Bounds *box);

BspContents leaves_contents_at(const Bsp *bsp, const BspModel *model, Point point);
