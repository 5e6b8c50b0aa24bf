/* What a body bumps into, and the parts of a level that move. */
#pragma once

#include "data/level/surfaces.h"

/* A convex volume: whatever is inside its bounds and behind all its planes, which are in
 * `solid_planes`. Those are its slanting sides and the bevels of its edges, so that moving them all
 * outward gives exactly the places where a box would overlap it. */
typedef struct Solid {
    Box bounds;
    uint32_t first_plane, plane_count;
    uint32_t collision_mesh; /* if not 0, 1 more than the index of a CollisionMesh, whose triangles
                                it is instead */
} Solid;

/* A node of a tree of boxes over the world's solids, in depth-first order. */
typedef struct SolidBvhNode {
    Box bounds;
    uint32_t next; /* the first group that is not below this one */
    uint32_t first_solid, solid_count;
} SolidBvhNode;

/* A body of liquid. */
typedef struct Liquid {
    Solid volume;
    Rgb colour; /* of the distance, seen from inside */
    uint8_t spare;
} Liquid;

/* An upright box that walks. Its position is that of its eye. */
typedef struct BodyShape {
    Vector half_size;
    Fixed16 eye;  /* above the middle */
    Fixed16 step; /* the highest that it walks up or down */
} BodyShape;

enum { BODY_SIZE_LIMIT = 128 }; /* on its half size and its step */

enum { GRAVITY_LEAST = 10, USUAL_GRAVITY = 800, GRAVITY_MOST = 8000 }; /* units a second squared */

enum { PATH_POINT_LIMIT = 65536 }; /* of one mover */

/* A corner in a mover's path. */
typedef struct PathPoint {
    Vector offset;
    Fixed16 position; /* no less than that of the bend before */
    Fixed16 pause;    /* seconds that the mover stands here; negative for until its next action */
} PathPoint;

/* A door is any mover that travels: a lift, a button and a train are doors too. */
typedef enum MoverKind { MOVER_STILL, MOVER_SLIDING, MOVER_GLASS, MOVER_KIND_COUNT } MoverKind;

/* A brush entity. Its vertices, surfaces and solids are stored where it stands when shut. */
typedef struct Mover {
    Box bounds;
    Vector travel;                               /* from shut to open */
    uint32_t first_path_point, path_point_count; /* on the way */
    Fixed16 length;                              /* of the way */
    Fixed16 start;                               /* a door's mover position at first */
    uint32_t name;                               /* in `names` */
    uint32_t kind;                               /* a MoverKind */
    Fixed16 transmission;                        /* of glass, at the start: from 0 to FIXED16_ONE */
    uint8_t tint[4];     /* of glass: how much red, green and blue it passes, of 255; then 0 */
    uint32_t alternates; /* when fully open, it shows the alternates of its textures */
    int32_t detail;      /* the root of its facets, or NO_NODE */
    uint32_t first_solid, solid_count;
} Mover;

/* How much of red (0), green or blue a pane lets through, of 256. */
static inline int32_t mover_passes(const Mover *pane, Fixed16 position, int channel)
{
    return (pane->tint[channel] * 257 + 1) / 256 * position >> 16;
}
