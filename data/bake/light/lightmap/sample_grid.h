/* Where one sheet's light is measured. Brightness is worked out at its samples (o). Shadows are
 * measured at the probes (+) between them, and a sample is on a shadow's edge if its four disagree.
 * That depends on nothing else, so two sheets that share a sample agree about it.
 *
 *     +   +   +
 *       o   o
 *     +   +   +
 *
 * Any of these that would be in or beyond a wall is moved to the nearest open point of the sheet.
 */
#pragma once

#include "data/bake/light/lightmap/grid_rect.h"
#include "data/bake/light/lightmap/sample_region.h"
#include "data/bake/light/lightmap/smooth_normals.h"
#include "data/bake/light/lightmap/surface_poses.h"

enum {
    SAMPLE_LIMIT = SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT,
    PROBE_LIMIT = (SAMPLE_SIDE_LIMIT + 1) * (SAMPLE_SIDE_LIMIT + 1),
    ALL_PROBES = 15,
};

/* Which of a sample's four probes count, as a bit for each. */
typedef struct Ties {
    uint8_t seen;    /* on its side of any wall; never none */
    uint8_t opposed; /* on the far side of a wall so thin that the sample is shown there too */
} Ties;

typedef struct Samples {
    const Berth *berth;
    const Sheet *sheet; /* the berth's */
    int columns, rows, count;
    bool is_curved;
    Bounds bounds;
    Clearing clearing;
    float position[3][SAMPLE_LIMIT], normal[3][SAMPLE_LIMIT]; /* on the sheet */
    Perch perches[SAMPLE_LIMIT];
    Ties ties[SAMPLE_LIMIT];
    bool is_near_barrier, has_sills;
    Path sills[SAMPLE_LIMIT]; /* doors so thin that the sample is shown beyond them too */
    Float3 probes[PROBE_LIMIT];
    Float3 facings[SAMPLE_LIMIT];     /* of spots: their normals, as a fan takes them */
    Float3 fine_offsets[PACKET_SIZE]; /* from a sample to points all over its square */
    int32_t fine_seen[SAMPLE_LIMIT];  /* a bit for each of those; -1 until it is asked for */
} Samples;

/* A sheet of spots has only its size, bounds, positions and normals, and a probe for each sample.
 */
static inline Float3 samples_normal(const Samples *samples, int sample)
{
    return (Float3){
        {samples->normal[0][sample], samples->normal[1][sample], samples->normal[2][sample]}};
}

/* Returns false if brushes hide the whole sheet; then only its size is set, and nothing is held. */
bool samples_place(Samples *samples, const Obstacles *obstacles, const Curves *curves,
                   const Berth *berth, const Surface *surface);
void samples_release(Samples *samples);

/* The index of one of the four probes around a sample. */
static inline int samples_probe(const Samples *samples, int column, int row, int corner)
{
    return (row + corner / 2) * (samples->columns + 1) + column + corner % 2;
}

static inline Patch samples_whole(const Samples *samples)
{
    return (Patch){0, 0, samples->columns - 1, samples->rows - 1};
}

/* Gives the points all over a sample's square that are on its side of any wall, and their count. */
int samples_fine_points(Samples *samples, int sample, Float3 points[PACKET_SIZE]);
