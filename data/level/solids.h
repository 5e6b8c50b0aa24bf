/* Collision geometry, and movers: the parts of a level that move. */
#pragma once

#include "data/level/surfaces.h"

/* A convex collision brush: whatever is inside `bounds` and behind all its planes. The planes are
 * its slanting sides and the bevels of its edges, so that moving them all outward gives exactly its
 * Minkowski sum with a box: see data/world/collision/sweep.c. */
typedef struct Solid {
    Box bounds;
    uint32_t first_plane, plane_count; /* in `solid_planes` */
    uint32_t collision_mesh; /* 0, or 1 more than the index of a CollisionMesh to use instead */
} Solid;

/* A node of the bounding volume hierarchy (BVH) over the solids that belong to no mover. Nodes are
 * in depth-first order, so the first child of one comes straight after it. */
typedef struct SolidBvhNode {
    Box bounds;
    uint32_t next; /* the node to skip to: the first that is not below this one */
    uint32_t first_solid, solid_count; /* in `solids`; only a leaf has any */
} SolidBvhNode;

/* A convex volume of liquid. */
typedef struct Liquid {
    Solid volume;
    Rgb colour; /* of the fog that an eye inside it sees */
    uint8_t spare;
} Liquid;

/* The collision box (an AABB) of a body. A body's position is that of its eye. */
typedef struct BodyShape {
    Vector half_size;
    Fixed16 eye;  /* the height of the eye above the middle of the box */
    Fixed16 step; /* the highest step that it walks up or down */
} BodyShape;

enum { BODY_SIZE_LIMIT = 128 }; /* units, for a body's half size and its step */

enum { GRAVITY_LEAST = 10, USUAL_GRAVITY = 800, GRAVITY_MOST = 8000 }; /* units a second squared */

enum { PATH_POINT_LIMIT = 65536 }; /* path points of one mover */

/* A corner in a mover's path. */
typedef struct PathPoint {
    Vector offset;    /* from where the mover is stored */
    Fixed16 position; /* the mover position here; no less than that of the point before */
    Fixed16 pause;    /* seconds that the mover stands here; negative for until its next action */
} PathPoint;

/* A MOVER_SLIDING goes along a path, as a door, a lift, a button or a train does. A MOVER_GLASS is
 * a pane: it stays where it is, and its position says how much light it lets through. */
typedef enum MoverKind { MOVER_STILL, MOVER_SLIDING, MOVER_GLASS, MOVER_KIND_COUNT } MoverKind;

/* A brush entity. Its position runs from 0 (shut) to FIXED16_ONE (open), and its vertices, surfaces
 * and solids are stored as they stand at 0. */
typedef struct Mover {
    Box bounds;
    Vector travel;                               /* its offset when it is open */
    uint32_t first_path_point, path_point_count; /* the corners between shut and open */
    Fixed16 length;                              /* of the whole path */
    Fixed16 start;                               /* its position when the level starts */
    uint32_t name;                               /* in `names` */
    uint32_t kind;                               /* a MoverKind */
    Fixed16 transmission;                        /* a pane's position at the start */
    uint8_t tint[4];     /* the red, green and blue that a pane passes, of 255; then a 0 */
    uint32_t alternates; /* nonzero if it shows its textures' alternates when fully open */
    int32_t detail;      /* the root of its detail tree, or NO_NODE */
    uint32_t first_solid, solid_count;
} Mover;

/* How much of red (0), green (1) or blue (2) a pane lets through, of 256. */
static inline int32_t mover_passes(const Mover *pane, Fixed16 position, int channel)
{
    int32_t tint_of_256 = (pane->tint[channel] * 257 + 1) / 256;
    return tint_of_256 * position >> 16;
}
