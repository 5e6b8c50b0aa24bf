#include "data/bake/light/fan.h"

#define GOLDEN_ANGLE 2.399963229728653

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

static void score_rays(FanKind kind, const Obstacles *obstacles, const Packet *packet,
                       float scores[PACKET_SIZE])
{
    if (kind == FAN_TO_POINTS) {
        tracer_find_clear(obstacles->tracer, packet, scores);
        return;
    }
    Hits hits;
    tracer_find_hits(obstacles->tracer, packet, &hits);
    for (int i = 0; i < packet->count; i++) {
        bool is_sky =
            hits.target[i] == TARGET_SKY || (hits.target[i] == NO_TARGET && !obstacles->sealed);
        scores[i] = kind == FAN_TO_SKY ? (float)is_sky : is_sky ? 0 : 1 - hits.share[i];
    }
}

static void flush(Batch *batch, FanKind kind, const Obstacles *obstacles)
{
    float scores[PACKET_SIZE];
    score_rays(kind, obstacles, &batch->packet, scores);
    for (int i = 0; i < batch->packet.count; i++)
        *batch->sums[i] += batch->weights[i] * scores[i];
    batch->packet.count = 0;
}

/* Rays with one aim go together, since a packet is quickest if its rays are alike. */
void fan_cast(const Fan *fan, const Obstacles *obstacles, const Float3 *points, int count,
              float *scores)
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
            batch.sums[batch.packet.count] = &scores[i];
            batch.weights[batch.packet.count] = fan->weights[aim];
            packet_add(&batch.packet, points[i], way);
            if (batch.packet.count == PACKET_SIZE)
                flush(&batch, fan->kind, obstacles);
        }
    if (batch.packet.count)
        flush(&batch, fan->kind, obstacles);
}
