/* A sheet as bounced light knows it: what it takes and gives at each of its nodes. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

/* Light at a sheet's nodes, in stb_ds arrays. */
typedef struct Glow {
    Beam *beams;
    float *values; /* for each of those, one for each node */
} Glow;

typedef struct MirrorNode {
    Float3 position;
    float shade; /* the share of what arrives that is kept */
} MirrorNode;

/* Its arrays are stb_ds arrays. All zero, it takes no part. */
typedef struct Mirror {
    const Berth *berth;
    int columns, rows; /* of samples */
    Float3 normal;
    Float3 gradient[2]; /* with `offset`, from a position to the nearest sample, rounded down */
    float offset[2];
    MirrorNode *nodes;
    uint8_t *nearest; /* by sample: the node that stands for it */
    uint8_t *hidden;  /* by sample: a bit for each node around it that is behind a wall; or NULL */
    Path *sills;      /* by sample, as in Samples; or NULL */
    Glow given;       /* what it gives off in this bounce */
    Glow next;        /* and in the next */
    Glow taken;       /* in all bounces so far */
    uint32_t *links;  /* for each of LINKS_A_NODE ways, one for each node */
    Path *link_paths; /* by link; NULL if all are open */
} Mirror;

/* The values for a new beam, which start at zero. They last until another is added. */
float *glow_add(Glow *glow, Beam beam, int nodes);

/* The same for a beam that it may have already. */
float *glow_values(Glow *glow, Beam beam, int nodes);
void glow_free(Glow *glow);

void mirror_place(Mirror *mirror, const Samples *samples, const Obstacles *obstacles);
void mirror_free(Mirror *mirror);

/* `point` is in the mirror's plane. */
int mirror_node_near(const Mirror *mirror, Float3 point);

/* Has the mirror give off `share` of a layer of direct light. */
void mirror_take(Mirror *mirror, Beam beam, const Layer *layer, float share);

/* Adds what it has taken to `list`: at nodes, unless blending those would carry light through a
 * wall. */
void mirror_pack(const Mirror *mirror, KinList *list);
