/* One lamp's lightmap on one surface, in floats, and how it is packed into the surface's KIN list:
 * as the smallest rectangle of 8-bit strengths, with a gain. */
#pragma once

#include "data/bake/light/lightmap/lightmap_grid.h"

enum { NODE_LIMIT = NODE_SIDE_LIMIT * NODE_SIDE_LIMIT };

/* A lightmap that is nowhere this bright, on the scale of LIGHT_PLAIN, is left out. */
#define FAINTEST_LIGHT 0.75F

typedef struct LampLightmap {
    int columns, rows;
    float values[GRID_SAMPLE_LIMIT]; /* row by row; none is negative */
} LampLightmap;

/* A KIN list in stb_ds arrays. Each entry's `first_strength` counts from the list's own start. */
typedef struct KinList {
    Kin *kins;
    GatePath *paths; /* by entry; kin_tables_write() turns these into gates */
    uint8_t *strengths;
} KinList;

void kin_list_free(KinList *list);

void lamp_lightmap_clear(LampLightmap *lightmap, int columns, int rows);

/* Packs a lightmap into `list`, and spoils its values. It is stored at nodes if that changes it
 * little. */
void lamp_lightmap_pack(LampLightmap *lightmap, KinKey key, KinList *list);

/* As lamp_lightmap_pack(), for a lightmap that has a value for each node and not for each
 * sample. */
void lamp_lightmap_pack_nodes(LampLightmap *nodes, KinKey key, KinList *list);
