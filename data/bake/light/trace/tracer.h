/* The ray tracer: traces packets of rays against convex polygons and triangle meshes, with
 * Embree. */
#pragma once

#include "data/bake/light/trace/embree.h"
#include "data/base/assert.h"
#include "data/import/scene/scene.h"

enum { PACKET_SIZE = 16, NO_TARGET = -1 };

_Static_assert(PACKET_SIZE == 16, "a packet is Embree's RTCRay16");

/* A position or a direction, in the precision of rays. */
typedef struct Float3 {
    float axis[3];
} Float3;

/* Minimum and maximum. Unlike fminf and fmaxf, these are single instructions. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline Float3 float3_of(Point point)
{
    return (Float3){{(float)point.x, (float)point.y, (float)point.z}};
}

static inline Point point_of(Float3 point)
{
    return point_make(point.axis[0], point.axis[1], point.axis[2]);
}

static inline float float3_dot(Float3 a, Float3 b)
{
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

/* Each ray runs from `from` to `from + direction * length`. One of negative length is blocked. */
typedef struct RayPacket {
    float from[3][PACKET_SIZE], direction[3][PACKET_SIZE], length[PACKET_SIZE];
    int count;
    bool is_scattered; /* its rays start far apart, and are quicker traced one by one */
} RayPacket;

static inline void packet_add(RayPacket *packet, Float3 from, Float3 direction)
{
    ASSERT(packet->count < PACKET_SIZE);
    for (int i = 0; i < 3; i++) {
        packet->from[i][packet->count] = from.axis[i];
        packet->direction[i][packet->count] = direction.axis[i];
    }
    packet->length[packet->count++] = 1;
}

static inline void packet_add_between(RayPacket *packet, Float3 from, Float3 to)
{
    for (int i = 0; i < 3; i++)
        to.axis[i] -= from.axis[i];
    packet_add(packet, from, to);
}

static inline Float3 packet_point(const RayPacket *packet, int ray, float length)
{
    Float3 point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = packet->from[i][ray] + packet->direction[i][ray] * length;
    return point;
}

/* What each ray meets first, and its length up to there. */
typedef struct PacketHits {
    int target[PACKET_SIZE]; /* the target's `id`, or NO_TARGET if the ray meets nothing */
    float length[PACKET_SIZE];
} PacketHits;

/* An indexed triangle mesh, in stb_ds arrays. */
typedef struct TraceMesh {
    Float3 *points;
    uint32_t *corners; /* three indices into `points` for each triangle */
} TraceMesh;

/* A polygon that stops rays from either side, except at the clear texels of a `cutout`. */
typedef struct TraceTarget {
    const Polygon *polygon;
    int id;
    const SceneTexture *cutout; /* the texture to alpha-test, or NULL */
    const Linear *mapping;      /* position to the texels of `cutout` */
    const TraceMesh *triangles; /* used in place of `polygon`, unless NULL */
} TraceTarget;

/* Whether a texture has a hole at a position. */
bool tracer_is_clear_at(const SceneTexture *texture, const Linear mapping[2], Point point);

typedef struct Tracer Tracer;

/* Takes ownership of `targets`, an stb_ds array, and borrows what they point to. */
Tracer *tracer_create(RTCDevice device, TraceTarget *targets);
void tracer_free(Tracer *tracer);

/* The occlusion query: gives 1 for each ray that meets nothing, and 0 for the rest. */
void tracer_find_clear(const Tracer *tracer, const RayPacket *packet, float clear[PACKET_SIZE]);

void tracer_find_hits(const Tracer *tracer, const RayPacket *packet, PacketHits *hits);
