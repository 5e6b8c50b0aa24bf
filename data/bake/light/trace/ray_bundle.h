/* A bundle: a set of rays that is cast from each of many points, to give each a score from 0 to 1.
 * Every shadow comes from here, so this is where a ray's light may be let through or stopped. */
#pragma once

#include "data/bake/light/trace/occluders.h"

enum {
    BUNDLE_RAY_LIMIT = 64,
    FAR_RAY_LENGTH = 4 * LEVEL_EXTENT, /* a ray this long leaves any level */
};

typedef enum RayBundleKind {
    BUNDLE_TO_POINTS, /* a ray scores if it reaches its aim, a position */
    BUNDLE_TO_SKY,    /* a ray scores if it meets the sky first; its aim is its way, FAR_RAY_LENGTH
                         long */
    BUNDLE_AMBIENT_OCCLUSION, /* a ray scores the share of its way that is cut off */
} RayBundleKind;

typedef struct RayBundle {
    RayBundleKind kind;
    OwnMover own_mover; /* of the surface that it is cast from */
    /* From points with normals, this share of a ray's score follows Lambert's law. The rest fades
     * out as the ray comes to graze its surface. */
    float incidence;
    int count;
    Float3 aims[BUNDLE_RAY_LIMIT];
    float weights[BUNDLE_RAY_LIMIT]; /* they add up to 1 */
} RayBundle;

static inline void ray_bundle_add(RayBundle *bundle, Point aim, double weight)
{
    bundle->aims[bundle->count] = float3_of(aim);
    bundle->weights[bundle->count++] = (float)weight;
}

/* One of a spiral of unit vectors, `angle` radians from `pole`. They spread evenly around it. */
Point spiral_direction(Point pole, double angle, int index);

/* The scores are those with no movers. Returns whether any ray that scores meets a moving occluder.
 * `normals` is NULL for points that face every way. */
bool ray_bundle_cast_facing(const RayBundle *bundle, const Occluders *occluders,
                            const Float3 *points, const Float3 *normals, int count, float *scores);

static inline bool ray_bundle_cast(const RayBundle *bundle, const Occluders *occluders,
                                   const Float3 *points, int count, float *scores)
{
    return ray_bundle_cast_facing(bundle, occluders, points, NULL, count, scores);
}

typedef struct RayResult {
    GatePath path;
    float score;
} RayResult;

/* The same, ray by ray: for each point in turn, an arrival for each aim. */
void ray_bundle_trace(const RayBundle *bundle, const Occluders *occluders, const Float3 *points,
                      const Float3 *normals, int count, RayResult *results);
