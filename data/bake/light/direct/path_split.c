#include "data/bake/light/direct/path_split.h"

enum { TALLY_LIMIT = 4 * FAN_LIMIT };

/* How much of the light at one sample takes each path. */
typedef struct Tally {
    int count;
    Arrival each[TALLY_LIMIT];
    float sum;
} Tally;

static void tally_clear(Tally *tally)
{
    tally->count = 0;
    tally->sum = 0;
}

static void tally_add(Tally *tally, const Arrival *arrivals, int count)
{
    for (const Arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
        if (arrival->score <= 0)
            continue;
        int i = 0;
        while (i < tally->count && tally->each[i].path != arrival->path)
            i++;
        if (i == tally->count)
            tally->each[tally->count++] = (Arrival){arrival->path, 0};
        tally->each[i].score += arrival->score;
        tally->sum += arrival->score;
    }
}

static void share_out(Shares *shares, const Tally *tally, const Samples *samples, int sample,
                      float light)
{
    Path sill = samples->has_sills ? samples->sills[sample] : PATH_OPEN;
    for (int i = 0; i < tally->count; i++) {
        float part = light * tally->each[i].score / tally->sum;
        Path path = path_join(sill, tally->each[i].path);
        shares_add(shares, path, sample, part);
        /* A mover's own brushes block light too. */
        if (path == PATH_BLOCKED && sill != PATH_BLOCKED && !samples->berth->hold.barrier)
            shares->stopped = greater(shares->stopped, part);
    }
}

/* A fan's rays from the probes around the samples that have light. */
typedef struct Soundings {
    int places[PROBE_LIMIT]; /* by probe: 1 more than its place among those cast */
    Arrival *arrivals;
} Soundings;

static void sound(Soundings *soundings, const Shining *shining, const Samples *samples,
                  const Obstacles *obstacles)
{
    Float3 points[PROBE_LIMIT];
    int count = 0;
    FOR_EACH_IN_PATCH (i, shining->patch, samples->columns)
        for (int corner = 0; corner < 4 && shining->values[i] > 0; corner++) {
            int probe = samples_probe(samples, i % samples->columns, i / samples->columns, corner);
            if (!soundings->places[probe]) {
                points[count++] = samples->probes[probe];
                soundings->places[probe] = count;
            }
        }
    soundings->arrivals = malloc(sizeof(Arrival) * (count * shining->fan.count + 1));
    fan_trace(&shining->fan, obstacles, points, NULL, count, soundings->arrivals);
}

/* For a fan of one ray. It leaves the tally as it is if no light arrives. */
static void tally_finely(Tally *tally, const Fan *fan, Samples *samples, const Obstacles *obstacles,
                         int sample)
{
    Float3 points[PACKET_SIZE];
    Arrival arrivals[PACKET_SIZE];
    int count = samples_fine_points(samples, sample, points);
    fan_trace(fan, obstacles, points, NULL, count, arrivals);
    for (int i = 0; i < count; i++)
        if (arrivals[i].score > 0)
            tally_clear(tally);
    tally_add(tally, arrivals, count);
}

static void add_gated(Shares *shares, const Shining *shining, Samples *samples,
                      const Obstacles *obstacles)
{
    const Fan *fan = &shining->fan;
    Soundings soundings = {0};
    sound(&soundings, shining, samples, obstacles);
    FOR_EACH_IN_PATCH (i, shining->patch, samples->columns) {
        if (shining->values[i] <= 0)
            continue;
        Tally tally;
        tally_clear(&tally);
        for (int corner = 0; corner < 4; corner++) {
            int probe = samples_probe(samples, i % samples->columns, i / samples->columns, corner);
            if (samples->ties[i].seen >> corner & 1)
                tally_add(&tally, &soundings.arrivals[(soundings.places[probe] - 1) * fan->count],
                          fan->count);
        }
        if (fan->count == 1 && tally.count != 1)
            tally_finely(&tally, fan, samples, obstacles, i);
        share_out(shares, &tally, samples, i, shining->values[i]);
    }
    free(soundings.arrivals);
}

static void add_gated_spots(Shares *shares, const Shining *shining, const Samples *samples,
                            const Obstacles *obstacles)
{
    const Fan *fan = &shining->fan;
    Arrival *arrivals = malloc(sizeof(Arrival) * samples->count * fan->count);
    fan_trace(fan, obstacles, samples->probes,
              samples->sheet->ignores_facing ? NULL : samples->facings, samples->count, arrivals);
    FOR_EACH_IN_PATCH (i, shining->patch, samples->columns) {
        Tally tally;
        tally_clear(&tally);
        tally_add(&tally, &arrivals[i * fan->count], fan->count);
        share_out(shares, &tally, samples, i, shining->values[i]);
    }
    free(arrivals);
}

void shares_add_shining(Shares *shares, const Shining *shining, Samples *samples,
                        const Obstacles *obstacles)
{
    if (!shining->is_gated)
        shares_add_open(shares, samples, shining->patch, shining->values);
    else if (samples->sheet->spots)
        add_gated_spots(shares, shining, samples, obstacles);
    else
        add_gated(shares, shining, samples, obstacles);
}
