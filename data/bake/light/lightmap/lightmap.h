/* One lamp's light on one surface, and how it is packed into the surface's KIN list. */
#pragma once

#include "data/bake/light/lightmap/sample_grid.h"

enum { NODE_LIMIT = NODE_SIDE_LIMIT * NODE_SIDE_LIMIT };

/* Light that is nowhere this bright is left out. */
#define LAYER_FAINTEST 0.75F

typedef struct Layer {
    int columns, rows;
    float values[SAMPLE_LIMIT]; /* row by row; none is negative */
} Layer;

/* A KIN list in stb_ds arrays. Each entry's `first_strength` counts from the list's own start. */
typedef struct KinList {
    Kin *kins;
    Path *paths; /* by entry, in place of its gate */
    uint8_t *strengths;
} KinList;

void kin_list_free(KinList *list);

void layer_clear(Layer *layer, int columns, int rows);

/* Adds a layer of samples, which it uses up. It is stored at nodes if that changes little. */
void layer_pack(Layer *layer, Beam beam, KinList *list);

/* The same for a layer of nodes. */
void layer_pack_nodes(Layer *nodes, Beam beam, KinList *list);
