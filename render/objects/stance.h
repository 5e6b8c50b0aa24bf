/* How an instance stands in this frame: its transforms from object to world to camera, concatenated
 * once, and the light around it. */
#pragma once

#include "render/light/lightmaps.h"
#include "render/light/travellers.h"
#include "render/objects/mesh.h"

enum { PROBES_BLENDED = 3 };

/* The probes nearest to a point. They are looked for again only when the instance has moved. */
typedef struct Bearings {
    Vector point;
    int32_t count;
    uint32_t surfaces[PROBES_BLENDED];
    int32_t weights[PROBES_BLENDED]; /* of 256 together */
} Bearings;

typedef struct Stance {
    const Instance *instance;
    MeshBasis world, clip;
    Turn turn;
    bool is_mirrored;
    bool is_unqueued; /* it is in view, but the queue had no room for its parts */

    bool is_lit; /* these three have been set */
    Glow glow;
    Vector to_light, to_eye; /* unit vectors with 12 fraction bits */

    /* These last from frame to frame. */
    uint32_t frame; /* in which it was last considered */
    uint32_t home;  /* a cell that has probes for it */
    Bearings bearings;
} Stance;

/* All that lights a mesh. */
typedef struct Lights {
    const Level *level;
    Lightmaps *lamps;
    const DynamicLamps *dynamic_lamps;
    const View *view;
} Lights;

/* Its bounds, where its mover has carried it. */
Box stance_bounds(const Level *level, const Instance *instance, const View *view);

void stance_place(Stance *stance, const Level *level, const View *view, const Camera *camera);

/* Sets the glow and the directions. */
void stance_light(Stance *stance, const Lights *lights);

/* A master's normal, in signed bytes, as a unit vector in the world with 12 fraction bits. */
Vector stance_normal(const Stance *stance, Vector normal);

/* The unit vector along `v`, with 12 fraction bits. Zero gives straight up. */
Vector coarse_unit(Vector v);
