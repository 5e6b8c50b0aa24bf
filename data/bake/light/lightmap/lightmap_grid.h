/* The lightmap sample grid: where one surface's light is measured. Brightness is worked out at its
 * samples (o). Shadows are measured at the shadow points (+) between them, and a sample is on a
 * shadow's edge if its four disagree. That depends on nothing else, so two surfaces that share a
 * sample agree about it.
 *
 *     +   +   +
 *       o   o
 *     +   +   +
 *
 * A sample or shadow point in or beyond a wall is moved to the nearest open point of the surface.
 */
#pragma once

#include "data/bake/light/lightmap/grid_rect.h"
#include "data/bake/light/lightmap/sample_region.h"
#include "data/bake/light/lightmap/smooth_normals.h"
#include "data/bake/light/lightmap/surface_poses.h"

enum {
    GRID_SAMPLE_LIMIT = SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT,
    SHADOW_POINT_LIMIT = (SAMPLE_SIDE_LIMIT + 1) * (SAMPLE_SIDE_LIMIT + 1),
    ALL_CORNERS = 15,
};

/* Which of a sample's four shadow points count toward it, as a bit for each corner. */
typedef struct CornerMasks {
    uint8_t seen;    /* on the sample's side of any wall; at least one bit is set */
    uint8_t opposed; /* beyond a wall so thin that the sample is shown there too */
} CornerMasks;

typedef struct LightmapGrid {
    const SurfacePose *pose;
    const BakeSurface *bake_surface; /* that of `pose` */
    int columns, rows, count;
    bool is_curved;
    Bounds bounds;
    SampleRegion region;
    /* By axis and sample; on the surface itself. */
    float position[3][GRID_SAMPLE_LIMIT], normal[3][GRID_SAMPLE_LIMIT];
    RayOrigin origins[GRID_SAMPLE_LIMIT];
    CornerMasks corner_masks[GRID_SAMPLE_LIMIT];
    bool is_near_occluder, straddles_doors;
    /* By sample: doors so thin that it is shown beyond them too. */
    GatePath straddled_doors[GRID_SAMPLE_LIMIT];
    Float3 shadow_points[SHADOW_POINT_LIMIT];
    Float3 point_normals[GRID_SAMPLE_LIMIT]; /* of sample points, as ray bundles take them */
    Float3 subsample_offsets[PACKET_SIZE];   /* from a sample to points all over its square */
    /* By sample: a bit for each subsample that no wall hides; -1 until it is needed. */
    int32_t subsamples_seen[GRID_SAMPLE_LIMIT];
} LightmapGrid;

static inline Float3 lightmap_grid_normal(const LightmapGrid *samples, int sample)
{
    return (Float3){
        {samples->normal[0][sample], samples->normal[1][sample], samples->normal[2][sample]}};
}

/* Places the samples and shadow points of a surface pose. Returns false if brushes hide the whole
 * surface; then only the grid's size is set, and it needs no release. A surface of sample points
 * gets only its size, bounds, positions, normals, and one shadow point for each sample. */
bool lightmap_grid_place(LightmapGrid *samples, const Occluders *occluders,
                         const SmoothNormals *smooth_normals, const SurfacePose *pose,
                         const Surface *surface);
void lightmap_grid_release(LightmapGrid *samples);

/* The index of one of the four shadow points around a sample. */
static inline int lightmap_grid_shadow_point(const LightmapGrid *samples, int column, int row,
                                             int corner)
{
    return (row + corner / 2) * (samples->columns + 1) + column + corner % 2;
}

static inline GridRect lightmap_grid_whole(const LightmapGrid *samples)
{
    return (GridRect){0, 0, samples->columns - 1, samples->rows - 1};
}

/* Gives those of a sample's subsamples that are on its side of any wall, and returns their
 * count. */
int lightmap_grid_subsamples(LightmapGrid *samples, int sample, Float3 points[PACKET_SIZE]);
