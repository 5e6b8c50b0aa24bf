/* Shadow rays and ambient occlusion rays. A ray bundle is a set of them that is cast from each of
 * many points, to give each point a score from 0 to 1: its visibility, or its occlusion. */
#pragma once

#include "data/bake/light/trace/occluders.h"
#include "data/base/assert.h"

enum {
    BUNDLE_RAY_LIMIT = 64,
    FAR_RAY_LENGTH = 4 * LEVEL_EXTENT, /* a ray this long leaves any level */
};

typedef enum RayBundleKind {
    BUNDLE_TO_POINTS, /* shadow rays: each aim is a position, and a ray scores 1 if it gets there */
    /* Shadow rays: each aim is a direction, FAR_RAY_LENGTH long, and a ray scores 1 if it meets the
     * sky first. */
    BUNDLE_TO_SKY,
    /* Each aim is an offset, and a ray scores the share of it that walls cut off. */
    BUNDLE_AMBIENT_OCCLUSION,
} RayBundleKind;

typedef struct RayBundle {
    RayBundleKind kind;
    OwnMover own_mover; /* of the surface that the bundle is cast from */
    /* For points with normals: the share of a ray's score that follows Lambert's law. The rest
     * fades out as the ray comes to graze its surface. */
    float incidence;
    int count;
    Float3 aims[BUNDLE_RAY_LIMIT];
    float weights[BUNDLE_RAY_LIMIT]; /* by aim; they add up to 1 */
} RayBundle;

static inline void ray_bundle_add(RayBundle *bundle, Point aim, double weight)
{
    ASSERT(bundle->count < BUNDLE_RAY_LIMIT);
    bundle->aims[bundle->count] = float3_of(aim);
    bundle->weights[bundle->count++] = (float)weight;
}

/* The unit vector `angle` radians from `pole`, turned about it by `index` golden angles. Successive
 * indices spread evenly around the pole. */
Point spiral_direction(Point pole, double angle, int index);

/* Sets each point's score as if there were no movers. Returns whether any ray that scores meets a
 * moving occluder. `normals` is NULL for points that face every way. */
bool ray_bundle_cast_facing(const RayBundle *bundle, const Occluders *occluders,
                            const Float3 *points, const Float3 *normals, int count, float *scores);

static inline bool ray_bundle_cast(const RayBundle *bundle, const Occluders *occluders,
                                   const Float3 *points, int count, float *scores)
{
    return ray_bundle_cast_facing(bundle, occluders, points, NULL, count, scores);
}

/* The movers that one ray passes, and its weighted score. */
typedef struct RayResult {
    GatePath path;
    float score;
} RayResult;

/* As ray_bundle_cast_facing(), but ray by ray: for each point in turn, a result for each aim. */
void ray_bundle_trace(const RayBundle *bundle, const Occluders *occluders, const Float3 *points,
                      const Float3 *normals, int count, RayResult *results);
