/* Where one surface's light is measured. Brightness is worked out at its samples (o). Shadows are
 * measured at the shadow points (+) between them, and a sample is on a shadow's edge if its four
 * disagree. That depends on nothing else, so two surfaces that share a sample agree about it.
 *
 *     +   +   +
 *       o   o
 *     +   +   +
 *
 * Any of these that would be in or beyond a wall is moved to the nearest open point of the surface.
 */
#pragma once

#include "data/bake/light/lightmap/grid_rect.h"
#include "data/bake/light/lightmap/sample_region.h"
#include "data/bake/light/lightmap/smooth_normals.h"
#include "data/bake/light/lightmap/surface_poses.h"

enum {
    SAMPLE_LIMIT = SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT,
    SHADOW_POINT_LIMIT = (SAMPLE_SIDE_LIMIT + 1) * (SAMPLE_SIDE_LIMIT + 1),
    ALL_CORNERS = 15,
};

/* Which of a sample's four shadow points count, as a bit for each. */
typedef struct CornerMasks {
    uint8_t seen;    /* on its side of any wall; never none */
    uint8_t opposed; /* on the far side of a wall so thin that the sample is shown there too */
} CornerMasks;

typedef struct SampleGrid {
    const SurfacePose *pose;
    const BakeSurface *bake_surface; /* the pose's */
    int columns, rows, count;
    bool is_curved;
    Bounds bounds;
    SampleRegion region;
    float position[3][SAMPLE_LIMIT], normal[3][SAMPLE_LIMIT]; /* on the surface */
    RayOrigin origins[SAMPLE_LIMIT];
    CornerMasks corner_masks[SAMPLE_LIMIT];
    bool is_near_occluder, straddles_doors;
    GatePath
        straddled_doors[SAMPLE_LIMIT]; /* doors so thin that the sample is shown beyond them too */
    Float3 shadow_points[SHADOW_POINT_LIMIT];
    Float3
        point_normals[SAMPLE_LIMIT]; /* of sample points: their normals, as a bundle takes them */
    Float3 subsample_offsets[PACKET_SIZE]; /* from a sample to points all over its square */
    int32_t subsamples_seen[SAMPLE_LIMIT]; /* a bit for each of those; -1 until it is asked for */
} SampleGrid;

/* A surface of sample points has only its size, bounds, positions and normals, and a shadow point
 * for each sample.
 */
static inline Float3 sample_grid_normal(const SampleGrid *samples, int sample)
{
    return (Float3){
        {samples->normal[0][sample], samples->normal[1][sample], samples->normal[2][sample]}};
}

/* Returns false if brushes hide the whole surface; then only its size is set, and nothing is held.
 */
bool sample_grid_place(SampleGrid *samples, const Occluders *occluders,
                       const SmoothNormals *smooth_normals, const SurfacePose *pose,
                       const Surface *surface);
void sample_grid_release(SampleGrid *samples);

/* The index of one of the four shadow points around a sample. */
static inline int sample_grid_shadow_point(const SampleGrid *samples, int column, int row,
                                           int corner)
{
    return (row + corner / 2) * (samples->columns + 1) + column + corner % 2;
}

static inline GridRect sample_grid_whole(const SampleGrid *samples)
{
    return (GridRect){0, 0, samples->columns - 1, samples->rows - 1};
}

/* Gives the points all over a sample's square that are on its side of any wall, and their count. */
int sample_grid_subsamples(SampleGrid *samples, int sample, Float3 points[PACKET_SIZE]);
