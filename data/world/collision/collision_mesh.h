/* The triangles of a solid instance, each of which is swept against as a flat Solid would be. */
#pragma once

#include "data/level/level.h"

/* Its two faces, and a bevel for each edge and axis. */
enum { SHARD_PLANES = 2 + 3 * 3 };

/* A triangle in the world. */
typedef struct Shard {
    Box bounds;
    Vector corners[3];
    Vector edges[3], normal; /* Fixed30, of length 1 */
} Shard;

typedef void ShardVisitor(void *context, const Shard *shard);

/* Visits every triangle whose bounds touch `box`. */
void husk_visit(const Level *level, const Husk *husk, const Box *box, ShardVisitor *visit,
                void *context);

/* A plane that the triangle touches and lies behind. Returns false if its bounds give that one. */
bool shard_plane(const Shard *shard, int index, Plane *plane);
