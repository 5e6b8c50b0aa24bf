/* Bounced light. Each node of each sheet looks around once to find which other nodes it can see.
 * Light is then passed along those links, apart for each lamp or group, once for each bounce. */
#pragma once

#include "data/bake/draft.h"
#include "data/bake/light/layer.h"

/* Light at a sheet's nodes, in stb_ds arrays. */
typedef struct Glow {
    int *lamps;
    float *values; /* for each of those lamps, one for each node */
} Glow;

typedef struct MirrorNode {
    Float3 position;
    float shade; /* the share of what arrives that is kept */
} MirrorNode;

/* A sheet as bounced light knows it. All zero, it takes no part. */
typedef struct Mirror {
    int columns, rows; /* of samples */
    Float3 normal;
    Float3 gradient[2]; /* with `offset`, from a position to the nearest sample, rounded down */
    float offset[2];
    MirrorNode *nodes; /* an stb_ds array */
    Glow given;        /* what it gives off in this bounce */
    Glow next;         /* and in the next */
    Glow taken;        /* in all bounces so far */
    uint32_t *links;   /* for each node, what its rays meet */
} Mirror;

/* `shade` has a value for each sample. */
void mirror_place(Mirror *mirror, const Samples *samples, const float *shade);

/* Has the mirror give off `share` of a layer of direct light. */
void mirror_take(Mirror *mirror, int lamp, const Layer *layer, float share);

/* Adds the bounced light to each surface's list, and frees what its mirror holds. */
void bounce_run(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                KinList *lists, Report *report);
