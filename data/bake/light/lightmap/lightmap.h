/* One lamp's light on one surface, and how it is packed into the surface's KIN list. */
#pragma once

#include "data/bake/light/lightmap/sample_grid.h"

enum { NODE_LIMIT = NODE_SIDE_LIMIT * NODE_SIDE_LIMIT };

/* Light that is nowhere this bright is left out. */
#define FAINTEST_LIGHT 0.75F

typedef struct LampLightmap {
    int columns, rows;
    float values[SAMPLE_LIMIT]; /* row by row; none is negative */
} LampLightmap;

/* A KIN list in stb_ds arrays. Each entry's `first_strength` counts from the list's own start. */
typedef struct KinList {
    Kin *kins;
    GatePath *paths; /* by entry, in place of its gate */
    uint8_t *strengths;
} KinList;

void kin_list_free(KinList *list);

void lamp_lightmap_clear(LampLightmap *lightmap, int columns, int rows);

/* Adds a lightmap of samples, which it uses up. It is stored at nodes if that changes little. */
void lamp_lightmap_pack(LampLightmap *lightmap, KinKey key, KinList *list);

/* The same for a lightmap of nodes. */
void lamp_lightmap_pack_nodes(LampLightmap *nodes, KinKey key, KinList *list);
