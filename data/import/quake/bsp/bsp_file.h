/* Reads the lumps of a compiled Quake level, BSP29 or BSP2, into stb_ds arrays in which every index
 * is valid. */
#pragma once

#include "data/import/geometry/polygon.h"
#include "data/import/quake/textures/wad.h"

enum {
    BSP_ITEM_LIMIT = 1 << 22, /* items in one lump, and vertices of all faces together */
    BSP_STYLE_COUNT = 4,
};

/* The contents of a leaf, with the file's own numbers. */
typedef enum BspContents {
    BSP_CONTENTS_EMPTY = -1,
    BSP_CONTENTS_SOLID = -2,
    BSP_CONTENTS_WATER = -3,
    BSP_CONTENTS_SLIME = -4,
    BSP_CONTENTS_LAVA = -5,
    BSP_CONTENTS_SKY = -6,
} BspContents;

static inline bool contents_are_solid(BspContents contents)
{
    return contents == BSP_CONTENTS_SOLID || contents == BSP_CONTENTS_SKY;
}

/* Hull 0 is the visible geometry. Hull 1 has every solid grown by the player's box, and only it has
 * the clip brushes. */
typedef enum BspHull { HULL_POINT, HULL_PLAYER, HULL_COUNT } BspHull;

typedef struct BspFileNode {
    Linear plane;
    /* By side: a node of the same hull, or a BspContents. A damaged file may have cycles. */
    int child[2];
} BspFileNode;

/* A texture and its alignment, which faces share. */
typedef struct BspTexinfo {
    Linear axes[2]; /* from position to u and v in texels; not checked */
    char texture[WAD_NAME_SIZE + 1];
} BspTexinfo;

typedef struct BspFace {
    Linear plane;
    Polygon polygon; /* only roughly flat and convex; it may be empty */
    const BspTexinfo *texinfo;
    uint8_t styles[BSP_STYLE_COUNT]; /* the light style of each lightmap, ending at the first 255 */
    uint32_t light; /* the offset of its lightmaps in the Bsp's `light`; not checked */
} BspFace;

/* The world, or a brush entity. */
typedef struct BspModel {
    Bounds bounds;
    int roots[HULL_COUNT]; /* encoded as a node's child is */
    int first_face, face_count;
} BspModel;

/* An entry of the BSPX directory, by which newer compilers add lumps after the usual ones. */
typedef struct BspxLump {
    char name[24]; /* has no terminating zero if it is 24 letters long */
    uint32_t offset, size;
} BspxLump;

typedef struct Bsp {
    BspModel *models; /* at least one */
    BspFileNode *nodes[HULL_COUNT];
    BspFace *faces;
    BspTexinfo *texinfos;
    BspxLump *extra_lumps;
    bool has_unknown_contents; /* leaves with such contents are read as empty */
    Wad textures;
    FileBytes entities, light; /* these lumps point into the file */
} Bsp;

/* Borrows `file`. Returns NULL, or an error message. Free `bsp` in either case. */
const char *bsp_read(Bsp *bsp, const FileBytes *file);
void bsp_free(Bsp *bsp);
