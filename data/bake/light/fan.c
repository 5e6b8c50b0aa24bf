#include "data/bake/light/fan.h"

#define GOLDEN_ANGLE 2.399963229728653
#define GRAZING 0.3F /* a cosine */
#define SKY_GAP 0.1F /* a ray stops this short of the sky, which is among the walls too */

/* A packet, and where each ray's score goes. */
typedef struct Batch {
    Packet packet;
    float *sums[PACKET_SIZE];
    float weights[PACKET_SIZE];
} Batch;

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
static void score_sky(const Obstacles *obstacles, const Packet *packet, float scores[PACKET_SIZE])
{
    Hits hits;
    tracer_find_hits(obstacles->sky, packet, &hits);
    Packet cut = *packet;
    for (int i = 0; i < packet->count; i++) {
        bool is_lost = hits.target[i] == NO_TARGET && obstacles->sealed;
        cut.length[i] = is_lost ? -1 : hits.length[i] - SKY_GAP / FAN_FAR;
    }
    tracer_find_clear(obstacles->walls, &cut, scores);
}

static void score_enclosure(const Obstacles *obstacles, const Packet *packet,
                            float scores[PACKET_SIZE])
{
    Hits hits;
    tracer_find_hits(obstacles->walls, packet, &hits);
    for (int i = 0; i < packet->count; i++)
        scores[i] = hits.target[i] == TARGET_WALL ? 1 - hits.length[i] : 0;
}

static void flush(Batch *batch, FanKind kind, const Obstacles *obstacles)
{
    float scores[PACKET_SIZE];
    if (kind == FAN_TO_POINTS)
        tracer_find_clear(obstacles->walls, &batch->packet, scores);
    else if (kind == FAN_TO_SKY)
        score_sky(obstacles, &batch->packet, scores);
    else
        score_enclosure(obstacles, &batch->packet, scores);
    for (int i = 0; i < batch->packet.count; i++)
        *batch->sums[i] += batch->weights[i] * scores[i];
    batch->packet.count = 0;
}

static float share_of(Facing facing, int point, Float3 way)
{
    if (!facing.normals)
        return 1;
    float cosine = float3_dot(facing.normals[point], way) / sqrtf(float3_dot(way, way));
    return cosine > 0
               ? facing.incidence * cosine + (1 - facing.incidence) * fminf(cosine / GRAZING, 1)
               : 0;
}

/* Rays with one aim go together, since a packet is quickest if its rays are alike. */
void fan_cast_facing(const Fan *fan, const Obstacles *obstacles, const Float3 *points,
                     Facing facing, int count, float *scores)
{
    Batch batch;
    batch.packet = (Packet){0};
    for (int i = 0; i < count; i++)
        scores[i] = 0;
    for (int aim = 0; aim < fan->count; aim++)
        for (int i = 0; i < count; i++) {
            Float3 way = fan->aims[aim];
            for (int axis = 0; axis < 3 && fan->kind == FAN_TO_POINTS; axis++)
                way.axis[axis] -= points[i].axis[axis];
            float share = share_of(facing, i, way);
            if (share == 0)
                continue;
            batch.sums[batch.packet.count] = &scores[i];
            batch.weights[batch.packet.count] = fan->weights[aim] * share;
            packet_add(&batch.packet, points[i], way);
            if (batch.packet.count == PACKET_SIZE)
                flush(&batch, fan->kind, obstacles);
        }
    if (batch.packet.count)
        flush(&batch, fan->kind, obstacles);
}

void fan_cast(const Fan *fan, const Obstacles *obstacles, const Float3 *points, int count,
              float *scores)
{
    fan_cast_facing(fan, obstacles, points, (Facing){0}, count, scores);
}
