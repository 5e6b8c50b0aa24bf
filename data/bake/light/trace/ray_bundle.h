/* A fan: a set of rays that is cast from each of many points, to give each a score from 0 to 1.
 * Every shadow comes from here, so this is where a ray's light may be let through or stopped. */
#pragma once

#include "data/bake/light/trace/occluders.h"

enum {
    FAN_LIMIT = 64,
    FAN_FAR = 4 * LEVEL_EXTENT, /* a ray this long leaves any level */
};

typedef enum FanKind {
    FAN_TO_POINTS, /* a ray scores if it reaches its aim, a position */
    FAN_TO_SKY,    /* a ray scores if it meets the sky first; its aim is its way, FAN_FAR long */
    FAN_ENCLOSURE, /* a ray scores the share of its way that is cut off */
} FanKind;

typedef struct Fan {
    FanKind kind;
    Hold hold; /* of the surface that it is cast from */
    /* From points with normals, this share of a ray's score follows Lambert's law. The rest fades
     * out as the ray comes to graze its surface. */
    float incidence;
    int count;
    Float3 aims[FAN_LIMIT];
    float weights[FAN_LIMIT]; /* they add up to 1 */
} Fan;

static inline void fan_add(Fan *fan, Point aim, double weight)
{
    fan->aims[fan->count] = float3_of(aim);
    fan->weights[fan->count++] = (float)weight;
}

/* One of a spiral of unit vectors, `angle` radians from `pole`. They spread evenly around it. */
Point fan_spiral(Point pole, double angle, int index);

/* The scores are those with no movers. Returns whether any ray that scores meets a barrier.
 * `normals` is NULL for points that face every way. */
bool fan_cast_facing(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
                     const Float3 *normals, int count, float *scores);

static inline bool fan_cast(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
                            int count, float *scores)
{
    return fan_cast_facing(fan, obstacles, points, NULL, count, scores);
}

typedef struct Arrival {
    Path path;
    float score;
} Arrival;

/* The same, ray by ray: for each point in turn, an arrival for each aim. */
void fan_trace(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
               const Float3 *normals, int count, Arrival *arrivals);
