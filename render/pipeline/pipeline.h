/* The seam between the two ways of drawing: large frames in tiles and blocks, and small frames in
 * spans. A Pipeline holds every stage in which they differ. A renderer chooses one when it is made,
 * and nothing else asks how large the frame is. */
#pragma once

#include "render/cover/coverage.h"
#include "render/effects/filters.h"
#include "render/mesh/depth_buffer.h"
#include "render/surface/mip.h"
#include "render/surface/surface_builder.h"

typedef struct Pipeline {
    const CoverMethod *cover;
    MipRule mip_rule;
    SurfaceQuality surface_quality;

    /* Textures and fogs the batch's patches in the band's list that starts at `first`. */
    void (*draw_patches)(const Band *band, const PatchBatch *batch, int32_t first);

    DepthFillFunction *fill_depth;
    int32_t blend_tables; /* how many kinds of translucency have a table at once */
    const FilterGrid *filter_grid;
    bool converts_pairs; /* there are enough pixels to repay the palette's table of pairs */
} Pipeline;

extern const Pipeline pipeline_for_large_frames;
extern const Pipeline pipeline_for_small_frames;

/* Rows. In a frame no taller than this, spans are short, most texels are smaller than pixels, and
 * the CPU may be a 486. */
enum { SMALL_FRAME_HEIGHT = 256 };

static inline const Pipeline *pipeline_for(int32_t height)
{
    return height <= SMALL_FRAME_HEIGHT ? &pipeline_for_small_frames : &pipeline_for_large_frames;
}
