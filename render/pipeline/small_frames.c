/* The pipeline for small frames, shaped for a slow CPU with little memory: it covers, textures and
 * fogs in spans, and lights as seldom and as coarsely as the picture allows. */
#include "render/effects/fog.h"
#include "render/kernels/spans.h"
#include "render/pipeline/pipeline.h"

static void draw_patches(const Band *band, const PatchBatch *batch, int32_t first)
{
    for (int32_t i = first; i != NO_PATCH; i = band->patches->patches[i].next) {
        const ScreenPatch *patch = &band->patches->patches[i];
        const VisibleSurface *visible = &batch->visibles[patch->visible];
        if (!batch_has(batch, i))
            continue;
        spans_draw_patch(band, visible, patch);
        if (band->fog && visible->ink == TEXTURED)
            fog_spans(band, visible, patch);
    }
}

const Pipeline pipeline_for_small_frames = {
    .cover = &cover_by_spans,
    .mip_rule = MIP_BY_DISTANCE,
    .surface_quality = {.lights_quads = true, .ripple_period = 70},
    .draw_patches = draw_patches,
    .fill_depth = depth_fill_from_spans,
    .blend_tables = 2,
    .filter_grid = &filter_grid_of_quarter_blocks,
    .converts_pairs = false,
};
