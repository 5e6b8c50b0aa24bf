#include "data/bake/light/trace/ray_bundle.h"

#define GOLDEN_ANGLE 2.399963229728653
#define GRAZING 0.3F /* the cosine below which a ray's light fades out */
#define SKY_GAP 0.1F /* units; a ray stops this short of the sky, which is in `walls` too */

Point spiral_direction(Point pole, double angle, int index)
{
    Point other = fabs(pole.z) < 0.9 ? point_make(0, 0, 1) : point_make(1, 0, 0);
    Point across = point_unit(point_cross(pole, other));
    double turn = GOLDEN_ANGLE * (index + 0.5);
    Point outward =
        point_along(point_scale(across, cos(turn)), point_cross(pole, across), sin(turn));
    return point_along(point_scale(pole, cos(angle)), outward, sin(angle));
}

/* Shortens each ray to where it would reach the sky, or blocks it if it would not. Few polygons are
 * sky, so that is quick. An occlusion query then suffices, which is quicker than finding the
 * nearest hit among all walls. */
static void cut_at_sky(const Occluders *occluders, RayPacket *packet)
{
    PacketHits hits;
    tracer_find_hits(occluders->sky, packet, &hits);
    for (int i = 0; i < packet->count; i++) {
        bool is_lost = hits.target[i] == NO_TARGET && occluders->sealed;
        packet->length[i] = is_lost ? -1 : hits.length[i] - SKY_GAP / FAR_RAY_LENGTH;
    }
}

static void score_occlusion(const Occluders *occluders, const RayPacket *packet,
                            float scores[PACKET_SIZE])
{
    PacketHits hits;
    tracer_find_hits(occluders->walls, packet, &hits);
    for (int i = 0; i < packet->count; i++)
        scores[i] = hits.target[i] == TARGET_WALL ? 1 - hits.length[i] : 0;
}

/* Scores each ray of a packet. A shadow ray that gets through is left at the length that its light
 * travels, and any other at -1. */
static void score_packet(const RayBundle *bundle, const Occluders *occluders, RayPacket *packet,
                         float scores[PACKET_SIZE])
{
    if (bundle->kind == BUNDLE_AMBIENT_OCCLUSION) {
        score_occlusion(occluders, packet, scores);
        return;
    }
    if (bundle->kind == BUNDLE_TO_SKY)
        cut_at_sky(occluders, packet);
    tracer_find_clear(occluders->walls, packet, scores);
    for (int i = 0; i < PACKET_SIZE; i++)
        packet->length[i] = scores[i] > 0 ? packet->length[i] : -1;
}

/* Loads the rays of a bundle, from many points, into one packet after another. A packet is quickest
 * if its rays are alike, so rays with the same aim go together. */
typedef struct PacketLoader {
    const RayBundle *bundle;
    const Float3 *points, *normals;
    int count, aim, point; /* how many points there are; the aim and point of the next ray */
    RayPacket packet;
    /* By ray of the packet: the index of its aim and of its point. */
    int aims[PACKET_SIZE], origins[PACKET_SIZE];
    float weights[PACKET_SIZE];
} PacketLoader;

static float facing_share(const RayBundle *bundle, Float3 normal, Float3 direction)
{
    float cosine = float3_dot(normal, direction) / sqrtf(float3_dot(direction, direction));
    return cosine > 0
               ? bundle->incidence * cosine + (1 - bundle->incidence) * lesser(cosine / GRAZING, 1)
               : 0;
}

static bool load_packet(PacketLoader *loader)
{
    const RayBundle *bundle = loader->bundle;
    RayPacket *packet = &loader->packet;
    packet->count = 0;
    packet->is_scattered = loader->normals != NULL;
    while (packet->count < PACKET_SIZE && loader->aim < bundle->count && loader->count > 0) {
        Float3 from = loader->points[loader->point], direction = bundle->aims[loader->aim];
        for (int axis = 0; axis < 3 && bundle->kind == BUNDLE_TO_POINTS; axis++)
            direction.axis[axis] -= from.axis[axis];
        float share =
            loader->normals ? facing_share(bundle, loader->normals[loader->point], direction) : 1;
        loader->aims[packet->count] = loader->aim;
        loader->origins[packet->count] = loader->point;
        loader->weights[packet->count] = bundle->weights[loader->aim] * share;
        if (share > 0)
            packet_add(packet, from, direction);
        if (++loader->point == loader->count) {
            loader->point = 0;
            loader->aim++;
        }
    }
    return packet->count > 0;
}

bool ray_bundle_cast_facing(const RayBundle *bundle, const Occluders *occluders,
                            const Float3 *points, const Float3 *normals, int count, float *scores)
{
    bool is_gated = false;
    for (int i = 0; i < count; i++)
        scores[i] = 0;
    for (PacketLoader loader = {bundle, points, normals, .count = count}; load_packet(&loader);) {
        float each[PACKET_SIZE], sum = 0;
        GatePath paths[PACKET_SIZE];
        score_packet(bundle, occluders, &loader.packet, each);
        for (int i = 0; i < loader.packet.count; i++) {
            scores[loader.origins[i]] += loader.weights[i] * each[i];
            sum += each[i];
        }
        if (!is_gated && sum > 0 && bundle->kind != BUNDLE_AMBIENT_OCCLUSION)
            is_gated = moving_occluders_trace(&occluders->moving, bundle->own_mover, &loader.packet,
                                              RAY_END_FREE, paths);
    }
    return is_gated;
}

void ray_bundle_trace(const RayBundle *bundle, const Occluders *occluders, const Float3 *points,
                      const Float3 *normals, int count, RayResult *results)
{
    for (int i = 0; i < count * bundle->count; i++)
        results[i] = (RayResult){PATH_BLOCKED, 0};
    for (PacketLoader loader = {bundle, points, normals, .count = count}; load_packet(&loader);) {
        float each[PACKET_SIZE];
        GatePath paths[PACKET_SIZE];
        score_packet(bundle, occluders, &loader.packet, each);
        moving_occluders_trace(&occluders->moving, bundle->own_mover, &loader.packet, RAY_END_FREE,
                               paths);
        for (int i = 0; i < loader.packet.count; i++)
            results[loader.origins[i] * bundle->count + loader.aims[i]] =
                (RayResult){paths[i], loader.weights[i] * each[i]};
    }
}
