/* How an instance stands in this frame: its transforms from object to world to camera, concatenated
 * once, and the light around it. */
#pragma once

#include "render/kernels/jobs/mesh.h"
#include "render/light/dynamic_lamps.h"
#include "render/light/lightmaps.h"

enum { PROBES_BLENDED = 3 };

/* The probes nearest to a point. They are looked for again only when the instance has moved. */
typedef struct ProbeWeights {
    Vector point;
    int32_t count;
    uint32_t surfaces[PROBES_BLENDED];
    int32_t weights[PROBES_BLENDED]; /* of 256 together */
} ProbeWeights;

typedef struct InstanceState {
    const Instance *instance;
    MeshBasis world, clip;
    NormalMatrix normal_matrix;
    bool is_mirrored;
    bool is_unqueued; /* it is in view, but the queue had no room for its parts */

    bool is_lit; /* these three have been set */
    AmbientCube ambient;
    Vector to_light, to_eye; /* unit vectors with 12 fraction bits */

    /* These last from frame to frame. */
    uint32_t frame; /* in which it was last considered */
    uint32_t home;  /* a cell that has probes for it */
    ProbeWeights probes;
} InstanceState;

/* All that lights a mesh. */
typedef struct MeshLights {
    const Level *level;
    Lightmaps *lightmaps;
    const DynamicLamps *dynamic_lamps;
    const View *view;
} MeshLights;

/* Its bounds, where its mover has carried it. */
Box instance_state_bounds(const Level *level, const Instance *instance, const View *view);

void instance_state_place(InstanceState *state, const Level *level, const View *view,
                          const Camera *camera);

/* Sets the glow and the directions. */
void instance_state_light(InstanceState *state, const MeshLights *lights);

/* A master's normal, in signed bytes, as a unit vector in the world with 12 fraction bits. */
Vector instance_state_normal(const InstanceState *state, Vector normal);

/* The unit vector along `v`, with 12 fraction bits. Zero gives straight up. */
Vector coarse_unit(Vector v);
