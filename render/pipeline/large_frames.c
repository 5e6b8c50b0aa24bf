/* The pipeline for large frames, shaped for vectors: it covers in tiles and textures in blocks. */
#include "render/effects/translucency.h"
#include "render/kernels/kernel.h"
#include "render/kernels/spans.h"
#include "render/pipeline/pipeline.h"

static void draw_patches(const Band *band, const PatchBatch *batch, int32_t first)
{
    band->kernel->draw_blocks(band, batch, first);
    for (int32_t i = first; i != NO_PATCH; i = band->patches->patches[i].next) {
        const ScreenPatch *patch = &band->patches->patches[i];
        const VisibleSurface *visible = &batch->visibles[patch->visible];
        if (batch_has(batch, i) && visible->ink != TEXTURED)
            spans_draw_tiles(band, visible, patch);
    }
}

const Pipeline pipeline_for_large_frames = {
    .cover = &cover_by_tiles,
    .mip_rule = MIP_BY_DEPTH,
    .surface_quality = {.lights_quads = false, .ripple_period = 25},
    .draw_patches = draw_patches,
    .fill_depth = depth_fill_from_tiles,
    .blend_tables = BLEND_TABLE_LIMIT,
    .filter_grid = &filter_grid_of_blocks,
    .converts_pairs = true,
};
