#include "data/bake/light/trace/ray_bundle.h"

#define GOLDEN_ANGLE 2.399963229728653
#define GRAZING 0.3F /* a cosine */
#define SKY_GAP 0.1F /* a ray stops this short of the sky, which is among the walls too */

Point fan_spiral(Point pole, double angle, int index)
{
    Point other = fabs(pole.z) < 0.9 ? point_make(0, 0, 1) : point_make(1, 0, 0);
    Point across = point_unit(point_cross(pole, other));
    double turn = GOLDEN_ANGLE * (index + 0.5);
    Point outward =
        point_along(point_scale(across, cos(turn)), point_cross(pole, across), sin(turn));
    return point_along(point_scale(pole, cos(angle)), outward, sin(angle));
}

/* Few polygons are sky, so it is quick to find where a ray would reach them. Only then is it asked
 * whether anything is in the way, which is quicker than asking what is met first. */
static void cut_at_sky(const Obstacles *obstacles, Packet *packet)
{
    Hits hits;
    tracer_find_hits(obstacles->sky, packet, &hits);
    for (int i = 0; i < packet->count; i++) {
        bool is_lost = hits.target[i] == NO_TARGET && obstacles->sealed;
        packet->length[i] = is_lost ? -1 : hits.length[i] - SKY_GAP / FAN_FAR;
    }
}

static void score_enclosure(const Obstacles *obstacles, const Packet *packet,
                            float scores[PACKET_SIZE])
{
    Hits hits;
    tracer_find_hits(obstacles->walls, packet, &hits);
    for (int i = 0; i < packet->count; i++)
        scores[i] = hits.target[i] == TARGET_WALL ? 1 - hits.length[i] : 0;
}

/* Leaves each ray that scores at the length of its light's path, and the rest blocked. */
static void score_packet(const Fan *fan, const Obstacles *obstacles, Packet *packet,
                         float scores[PACKET_SIZE])
{
    if (fan->kind == FAN_ENCLOSURE) {
        score_enclosure(obstacles, packet, scores);
        return;
    }
    if (fan->kind == FAN_TO_SKY)
        cut_at_sky(obstacles, packet);
    tracer_find_clear(obstacles->walls, packet, scores);
    for (int i = 0; i < PACKET_SIZE; i++)
        packet->length[i] = scores[i] > 0 ? packet->length[i] : -1;
}

/* A fan's rays from some points. Those with one aim go together, since a packet is quickest if its
 * rays are alike. */
typedef struct Volley {
    const Fan *fan;
    const Float3 *points, *normals;
    int count, aim, point; /* the last two are those of the next ray */
    Packet packet;
    int aims[PACKET_SIZE], origins[PACKET_SIZE]; /* of the packet's rays */
    float weights[PACKET_SIZE];
} Volley;

static float facing_share(const Fan *fan, Float3 normal, Float3 way)
{
    float cosine = float3_dot(normal, way) / sqrtf(float3_dot(way, way));
    return cosine > 0 ? fan->incidence * cosine + (1 - fan->incidence) * lesser(cosine / GRAZING, 1)
                      : 0;
}

static bool load_packet(Volley *volley)
{
    const Fan *fan = volley->fan;
    Packet *packet = &volley->packet;
    packet->count = 0;
    packet->is_scattered = volley->normals != NULL;
    while (packet->count < PACKET_SIZE && volley->aim < fan->count && volley->count > 0) {
        Float3 from = volley->points[volley->point], way = fan->aims[volley->aim];
        for (int axis = 0; axis < 3 && fan->kind == FAN_TO_POINTS; axis++)
            way.axis[axis] -= from.axis[axis];
        float share = volley->normals ? facing_share(fan, volley->normals[volley->point], way) : 1;
        volley->aims[packet->count] = volley->aim;
        volley->origins[packet->count] = volley->point;
        volley->weights[packet->count] = fan->weights[volley->aim] * share;
        if (share > 0)
            packet_add(packet, from, way);
        if (++volley->point == volley->count) {
            volley->point = 0;
            volley->aim++;
        }
    }
    return packet->count > 0;
}

bool fan_cast_facing(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
                     const Float3 *normals, int count, float *scores)
{
    bool is_gated = false;
    for (int i = 0; i < count; i++)
        scores[i] = 0;
    for (Volley volley = {fan, points, normals, .count = count}; load_packet(&volley);) {
        float each[PACKET_SIZE], sum = 0;
        Path paths[PACKET_SIZE];
        score_packet(fan, obstacles, &volley.packet, each);
        for (int i = 0; i < volley.packet.count; i++) {
            scores[volley.origins[i]] += volley.weights[i] * each[i];
            sum += each[i];
        }
        if (!is_gated && sum > 0 && fan->kind != FAN_ENCLOSURE)
            is_gated =
                barriers_trace(&obstacles->barriers, fan->hold, &volley.packet, END_FREE, paths);
    }
    return is_gated;
}

void fan_trace(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
               const Float3 *normals, int count, Arrival *arrivals)
{
    for (int i = 0; i < count * fan->count; i++)
        arrivals[i] = (Arrival){PATH_BLOCKED, 0};
    for (Volley volley = {fan, points, normals, .count = count}; load_packet(&volley);) {
        float each[PACKET_SIZE];
        Path paths[PACKET_SIZE];
        score_packet(fan, obstacles, &volley.packet, each);
        barriers_trace(&obstacles->barriers, fan->hold, &volley.packet, END_FREE, paths);
        for (int i = 0; i < volley.packet.count; i++)
            arrivals[volley.origins[i] * fan->count + volley.aims[i]] =
                (Arrival){paths[i], volley.weights[i] * each[i]};
    }
}
