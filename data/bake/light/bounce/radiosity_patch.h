/* A surface as bounced light knows it: what it takes and gives at each of its nodes. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

/* Light at a surface's nodes, in stb_ds arrays. */
typedef struct NodeLight {
    KinKey *keys;
    float *values; /* for each of those, one for each node */
} NodeLight;

typedef struct PatchNode {
    Float3 position;
    float gain; /* the share of what arrives that is kept */
} PatchNode;

/* Its arrays are stb_ds arrays. All zero, it takes no part. */
typedef struct RadiosityPatch {
    const SurfacePose *pose;
    int columns, rows; /* of samples */
    Float3 normal;
    Float3 gradient[2]; /* with `offset`, from a position to the nearest sample, rounded down */
    float offset[2];
    PatchNode *nodes;
    uint8_t *nearest; /* by sample: the node that stands for it */
    uint8_t *hidden;  /* by sample: a bit for each node around it that is behind a wall; or NULL */
    GatePath *straddled_doors; /* by sample, as in SampleGrid; or NULL */
    NodeLight emitted;         /* what it gives off in this bounce */
    NodeLight next_emitted;    /* and in the next */
    NodeLight received;        /* in all bounces so far */
    uint32_t *links;           /* for each of LINKS_PER_NODE ways, one for each node */
    GatePath *link_paths;      /* by link; NULL if all are open */
} RadiosityPatch;

/* The values for a new key, which start at zero. They last until another is added. */
float *node_light_add(NodeLight *light, KinKey key, int nodes);

/* The same for a key that it may have already. */
float *node_light_values(NodeLight *light, KinKey key, int nodes);
void node_light_free(NodeLight *light);

void radiosity_patch_place(RadiosityPatch *patch, const SampleGrid *samples,
                           const Occluders *occluders);
void radiosity_patch_free(RadiosityPatch *patch);

/* `point` is in the patch's plane. */
int radiosity_patch_node_near(const RadiosityPatch *patch, Float3 point);

/* Has the patch give off `share` of a lightmap of direct light. */
void radiosity_patch_reflect(RadiosityPatch *patch, KinKey key, const LampLightmap *lightmap,
                             float share);

/* Adds what it has taken to `list`: at nodes, unless blending those would carry light through a
 * wall. */
void radiosity_patch_pack(const RadiosityPatch *patch, KinList *list);
