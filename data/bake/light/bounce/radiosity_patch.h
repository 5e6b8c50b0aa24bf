/* A radiosity patch: one surface in one pose, with the light that it receives and emits at each of
 * its nodes. The nodes are every NODE_STEP-th light sample. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

/* Light at the nodes of a patch, kept apart by lamp and gate path. Both arrays are stb_ds
 * arrays. */
typedef struct NodeLight {
    KinKey *keys;
    float *values; /* for each key in turn, a value for each node */
} NodeLight;

typedef struct PatchNode {
    Float3 position;
    float gain; /* the share of arriving light that is left after dirt and dimming */
} PatchNode;

/* A zeroed patch neither receives nor emits. Its arrays are stb_ds arrays. */
typedef struct RadiosityPatch {
    const SurfacePose *pose;
    int columns, rows; /* of the surface's light samples */
    Float3 normal;
    /* With `offset`: the linear maps from a position to the column and row of the nearest sample,
     * once rounded down. */
    Float3 gradient[2];
    float offset[2];
    PatchNode *nodes;
    uint8_t *nearest; /* by sample: the nearest node that no wall hides */
    uint8_t *hidden; /* by sample: a bit for each hidden node of its four, and TWO_SIDED; or NULL */
    GatePath *straddled_doors; /* by sample, as in LightmapGrid; or NULL */
    NodeLight emitted;         /* in the current bounce */
    NodeLight next_emitted;    /* in the next bounce */
    NodeLight received;        /* the sum over all bounces so far */
    uint32_t *links;      /* for each of LINKS_PER_NODE directions in turn, a link for each node */
    GatePath *link_paths; /* by link; NULL if no link passes a mover */
} RadiosityPatch;

/* Adds a key, and gives its values, which start at zero. The pointer lasts until another key is
 * added. */
float *node_light_add(NodeLight *light, KinKey key, int nodes);

/* Gives the values of a key, which is added if it is new. */
float *node_light_values(NodeLight *light, KinKey key, int nodes);
void node_light_free(NodeLight *light);

/* Sets up a zeroed patch over a surface's samples. */
void radiosity_patch_place(RadiosityPatch *patch, const LightmapGrid *samples,
                           const Occluders *occluders);
void radiosity_patch_free(RadiosityPatch *patch);

/* The node that stands for `point`, which is in the patch's plane. */
int radiosity_patch_node_near(const RadiosityPatch *patch, Float3 point);

/* Adds `share` of a lightmap of direct light to what the patch emits in the first bounce. */
void radiosity_patch_reflect(RadiosityPatch *patch, KinKey key, const LampLightmap *lightmap,
                             float share);

/* Adds the light that the patch has received to `list`. It is stored at nodes, unless blending
 * those would carry light through a wall. */
void radiosity_patch_pack(const RadiosityPatch *patch, KinList *list);
