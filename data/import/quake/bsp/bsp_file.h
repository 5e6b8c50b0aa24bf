/* A compiled Quake level, BSP29 or BSP2, as stb_ds arrays in which every index is valid. */
#pragma once

#include "data/import/geometry/polygon.h"
#include "data/import/quake/textures/wad.h"

enum {
    BSP_ITEM_LIMIT = 1 << 22, /* in one table; and the corners of all faces */
    BSP_STYLE_COUNT = 4,
};

/* What fills a leaf. */
typedef enum Filling {
    FILLING_AIR = -1,
    FILLING_SOLID = -2,
    FILLING_WATER = -3,
    FILLING_SLIME = -4,
    FILLING_LAVA = -5,
    FILLING_SKY = -6,
} Filling;

static inline bool filling_is_solid(Filling filling)
{
    return filling == FILLING_SOLID || filling == FILLING_SKY;
}

/* The second tree has every solid grown by the player's size, and alone has the clip brushes. */
typedef enum Hull { HULL_SEEN, HULL_PLAYER, HULL_COUNT } Hull;

typedef struct BspFileNode {
    Linear plane;
    int child[2]; /* by side: a node of the same hull, or a Filling. There may be circles. */
} BspFileNode;

typedef struct BspMapping {
    Linear axes[2]; /* position to texels; they may be anything at all */
    char texture[WAD_NAME_SIZE + 1];
} BspMapping;

typedef struct BspFace {
    Linear plane;
    Polygon polygon; /* only roughly flat and convex; it may be empty */
    const BspMapping *mapping;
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
    BspMapping *mappings;
    BspxLump *extra_lumps;
    bool has_unknown_contents; /* such leaves are read as air */
    Wad textures;
    FileBytes entities, light; /* parts of the file */
} Bsp;

/* Borrows `file`. Returns NULL, or what is wrong; free it either way. */
const char *bsp_read(Bsp *bsp, const FileBytes *file);
void bsp_free(Bsp *bsp);
