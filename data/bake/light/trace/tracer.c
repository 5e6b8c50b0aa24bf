#include "data/bake/light/trace/tracer.h"

#include <stdlib.h>
#include <string.h>

typedef struct EmbreeQuad {
    unsigned corner[4];
} EmbreeQuad;

/* The Embree geometries of a tracer. Cutouts are kept apart, so that other targets are not slowed
 * by the alpha test. */
enum { MESH_WHOLE, MESH_CUTOUT, MESH_COUNT };

struct Tracer {
    RTCScene scene;
    TraceTarget *targets;
    const TraceTarget **owners[MESH_COUNT]; /* by geometry and quad: the target that it came from */
};

bool tracer_is_clear_at(const SceneTexture *texture, const Linear mapping[2], Point point)
{
    int size[2] = {texture->width, texture->height}, texel[2];
    for (int axis = 0; axis < 2; axis++) {
        double repeats = linear_at(&mapping[axis], point) / size[axis];
        texel[axis] = int_clamp((int)((repeats - floor(repeats)) * size[axis]), 0, size[axis] - 1);
    }
    return texture->texels[texel[1] * size[0] + texel[0]].kind == TEXEL_CLEAR;
}

/* The alpha test: an Embree filter that drops hits on clear texels. A filter is given each field of
 * a ray or a hit as an array, in the order of their structs. */
static void pass_clear_texels(const struct RTCFilterFunctionNArguments *call)
{
    const Tracer *tracer = call->geometryUserPtr;
    const char *rays = (const char *)call->ray, *hits = (const char *)call->hit;
    size_t count = call->N;
    const float *from = (const float *)(rays + count * offsetof(struct RTCRay, org_x));
    const float *direction = (const float *)(rays + count * offsetof(struct RTCRay, dir_x));
    const float *length = (const float *)(rays + count * offsetof(struct RTCRay, tfar));
    const unsigned *quad = (const unsigned *)(hits + count * offsetof(struct RTCHit, primID));
    for (size_t i = 0; i < count; i++) {
        if (!call->valid[i])
            continue;
        Point point;
        for (int axis = 0; axis < 3; axis++)
            point.axis[axis] = from[axis * count + i] + direction[axis * count + i] * length[i];
        const TraceTarget *target = tracer->owners[MESH_CUTOUT][quad[i]];
        if (tracer_is_clear_at(target->cutout, target->mapping, point))
            call->valid[i] = 0;
    }
}

static void set_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format,
                       const void *items, size_t size, size_t count)
{
    void *buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, size, count);
    if (buffer && items)
        memcpy(buffer, items, size * count);
}

static void add_triangles(const TraceTarget *target, Float3 **vertices, EmbreeQuad **quads,
                          const TraceTarget ***owners)
{
    unsigned first = COUNT(*vertices);
    FOR_EACH (point, target->triangles->points)
        arrput(*vertices, *point);
    for (int i = 0; i < COUNT(target->triangles->corners); i += 3) {
        const uint32_t *corner = &target->triangles->corners[i];
        arrput(*quads, ((EmbreeQuad){{first + corner[0], first + corner[1], first + corner[2],
                                      first + corner[2]}}));
        arrput(*owners, target);
    }
}

static void add_mesh(Tracer *tracer, RTCDevice device, unsigned mesh)
{
    Float3 *vertices = NULL;
    EmbreeQuad *quads = NULL;
    FOR_EACH (target, tracer->targets) {
        if ((target->cutout ? MESH_CUTOUT : MESH_WHOLE) != mesh)
            continue;
        if (target->triangles) {
            add_triangles(target, &vertices, &quads, &tracer->owners[mesh]);
            continue;
        }
        unsigned first = COUNT(vertices), last = first + target->polygon->count - 1;
        for (int i = 0; i < target->polygon->count; i++)
            arrput(vertices, float3_of(target->polygon->points[i]));
        for (unsigned i = first + 1; i < last; i += 2) {
            arrput(quads, ((EmbreeQuad){{first, i, i + 1, i + 1 < last ? i + 2 : last}}));
            arrput(tracer->owners[mesh], target);
        }
    }
    if (quads) {
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
        set_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, vertices, sizeof(Float3),
                   COUNT(vertices));
        set_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, quads, sizeof(EmbreeQuad),
                   COUNT(quads));
        if (mesh == MESH_CUTOUT) {
            rtcSetGeometryUserData(geometry, tracer);
            rtcSetGeometryOccludedFilterFunction(geometry, pass_clear_texels);
            rtcSetGeometryIntersectFilterFunction(geometry, pass_clear_texels);
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(tracer->scene, geometry, mesh);
        rtcReleaseGeometry(geometry);
    }
    arrfree(vertices);
    arrfree(quads);
}

Tracer *tracer_create(RTCDevice device, TraceTarget *targets)
{
    Tracer *tracer = calloc(1, sizeof *tracer);
    tracer->targets = targets;
    tracer->scene = rtcNewScene(device);
    rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST); /* no ray slips between two quads */
    for (unsigned mesh = 0; mesh < MESH_COUNT; mesh++)
        add_mesh(tracer, device, mesh);
    rtcCommitScene(tracer->scene);
    return tracer;
}

void tracer_free(Tracer *tracer)
{
    rtcReleaseScene(tracer->scene);
    for (int mesh = 0; mesh < MESH_COUNT; mesh++)
        arrfree(tracer->owners[mesh]);
    arrfree(tracer->targets);
    free(tracer);
}

/* Flushes a tiny component of a direction to zero. Embree's packets miss what they should meet if
 * one is negative and all but zero. */
static float flushed(float component)
{
    return fabsf(component) < 1e-9F ? 0 : component;
}

static void load(const RayPacket *packet, struct RTCRay16 *rays, int valid[PACKET_SIZE])
{
    for (int i = 0; i < PACKET_SIZE; i++) {
        valid[i] = i < packet->count && packet->length[i] > 0 ? -1 : 0;
        rays->org_x[i] = packet->from[0][i];
        rays->org_y[i] = packet->from[1][i];
        rays->org_z[i] = packet->from[2][i];
        rays->dir_x[i] = flushed(packet->direction[0][i]);
        rays->dir_y[i] = flushed(packet->direction[1][i]);
        rays->dir_z[i] = flushed(packet->direction[2][i]);
        rays->tnear[i] = rays->time[i] = 0;
        rays->tfar[i] = packet->length[i];
        rays->mask[i] = ~0U; /* a ray with no mask meets nothing */
        rays->id[i] = rays->flags[i] = 0;
    }
}

void tracer_find_clear(const Tracer *tracer, const RayPacket *packet, float clear[PACKET_SIZE])
{
    _Alignas(64) int valid[PACKET_SIZE];
    struct RTCRay16 rays;
    load(packet, &rays, valid);
    embree_occluded(valid, tracer->scene, &rays, !packet->is_scattered);
    for (int i = 0; i < PACKET_SIZE; i++)
        clear[i] = rays.tfar[i] > 0 ? 1 : 0;
}

void tracer_find_hits(const Tracer *tracer, const RayPacket *packet, PacketHits *hits)
{
    _Alignas(64) int valid[PACKET_SIZE];
    struct RTCRayHit16 rays;
    load(packet, &rays.ray, valid);
    for (int i = 0; i < PACKET_SIZE; i++)
        rays.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    embree_intersect(valid, tracer->scene, &rays);
    for (int i = 0; i < packet->count; i++) {
        unsigned mesh = rays.hit.geomID[i];
        hits->target[i] =
            mesh < MESH_COUNT ? tracer->owners[mesh][rays.hit.primID[i]]->id : NO_TARGET;
        hits->length[i] = rays.ray.tfar[i];
    }
}
