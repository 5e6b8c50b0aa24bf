/* An instance in this frame: its transforms from object to world to clip space, concatenated once,
 * and the light from the probes around it. */
#pragma once

#include "render/kernels/jobs/mesh.h"
#include "render/light/dynamic_lamps.h"
#include "render/light/lightmaps.h"
#include "render/view/camera.h"

enum { PROBES_BLENDED = 3, PROBE_WEIGHT_BITS = 8 };

/* The light probes nearest to a point. They are looked for again only when the instance has
 * moved. */
typedef struct ProbeWeights {
    Vector point;
    int32_t count;
    uint32_t surfaces[PROBES_BLENDED];
    int32_t weights[PROBES_BLENDED]; /* they add up to 1, with PROBE_WEIGHT_BITS */
} ProbeWeights;

typedef struct InstanceState {
    const Instance *instance;
    MeshBasis world, clip; /* from quantized positions to the world, and to clip space */
    NormalMatrix normal_matrix;
    bool is_mirrored; /* its transform turns front faces into back faces */
    bool is_unqueued; /* the instance is in view, but the queue had no room for its parts */

    bool is_lit; /* `ambient`, `to_light` and `to_eye` have been set in this frame */
    AmbientCube ambient;
    Vector to_light, to_eye; /* unit vectors with DIRECTION_BITS */

    /* The fields from here on are kept from frame to frame. */
    uint32_t frame; /* the stamp of the frame that last considered it */
    uint32_t home;  /* a cell whose probes light it, if the one that it is in has none */
    ProbeWeights probes;
} InstanceState;

/* The sources of light for meshes, in this frame. */
typedef struct MeshLights {
    const Level *level;
    Lightmaps *lightmaps;
    const DynamicLamps *dynamic_lamps;
    const View *view;
} MeshLights;

/* An instance's bounds in the world, where its mover has carried it. */
Box instance_state_bounds(const Level *level, const Instance *instance, const View *view);

/* Sets the instance's transforms for this frame. */
void instance_state_place(InstanceState *state, const Level *level, const View *view,
                          const Camera *camera);

/* Sets the ambient cube, and the directions to the light and the eye. */
void instance_state_light(InstanceState *state, const MeshLights *lights);

/* Takes a master's normal, in signed bytes, to a unit vector in the world with DIRECTION_BITS. */
Vector instance_state_normal(const InstanceState *state, Vector normal);

/* The unit vector along `v`, with DIRECTION_BITS. Zero gives straight up. */
Vector coarse_unit(Vector v);
