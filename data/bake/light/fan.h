/* A fan: a set of rays that is cast from each of many points, to give each a score from 0 to 1.
 * Every shadow comes from here, so this is where a ray's light may be let through or stopped. */
#pragma once

#include "data/bake/light/obstacles.h"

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

/* The points' normals, and the share of a ray's score that follows Lambert's law. The rest fades
 * out as the ray comes to graze its surface. */
typedef struct Facing {
    const Float3 *normals;
    float incidence;
} Facing;

void fan_cast_facing(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
                     Facing facing, int count, float *scores);

/* The same for points that face every way. */
void fan_cast(const Fan *fan, const Obstacles *obstacles, const Float3 *points, int count,
              float *scores);
