/* A compiled Quake level, BSP29 or BSP2, as stb_ds arrays in which every index is valid. */
#pragma once

#include "data/import/geometry/polygon.h"
#include "data/import/quake/textures/wad.h"

enum {
    BSP_ITEM_LIMIT = 1 << 22, /* in one table; and the corners of all faces */
    BSP_STYLE_COUNT = 4,
};

/* What fills a leaf. */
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

/* The second tree has every solid grown by the player's size, and alone has the clip brushes. */
typedef enum BspHull { HULL_POINT, HULL_PLAYER, HULL_COUNT } BspHull;

typedef struct BspFileNode {
    Linear plane;
    int child[2]; /* by side: a node of the same hull, or a BspContents. There may be circles. */
} BspFileNode;

typedef struct BspTexinfo {
    Linear axes[2]; /* position to texels; they may be anything at all */
    char texture[WAD_NAME_SIZE + 1];
} BspTexinfo;

typedef struct BspFace {
    Linear plane;
    Polygon polygon; /* only roughly flat and convex; it may be empty */
    const BspTexinfo *texinfo;
    uint8_t styles[BSP_STYLE_COUNT]; /* of its light maps, until one that is 255 */
    uint32_t light;                  /* where those start in `light`; not checked */
} BspFace;

/* The world, or a brush entity. */
typedef struct BspModel {
    Bounds bounds;
    int roots[HULL_COUNT]; /* as a node's child */
    int first_face, face_count;
} BspModel;

/* An entry of the BSPX directory, by which newer compilers add lumps after the usual ones. */
typedef struct BspxLump {
    char name[24]; /* it may fill this, with no zero */
    uint32_t offset, size;
} BspxLump;

typedef struct Bsp {
    BspModel *models; /* at least one */
    BspFileNode *nodes[HULL_COUNT];
    BspFace *faces;
    BspTexinfo *texinfos;
    BspxLump *extra_lumps;
    bool has_unknown_contents; /* such leaves are read as air */
    Wad textures;
    FileBytes entities, light; /* parts of the file */
} Bsp;

/* Borrows `file`. Returns NULL, or what is wrong; free it either way. */
const char *bsp_read(Bsp *bsp, const FileBytes *file);
void bsp_free(Bsp *bsp);
