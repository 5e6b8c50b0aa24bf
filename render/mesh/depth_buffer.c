#include "render/mesh/depth_buffer.h"

#include "render/kernels/kernel.h"

enum { ROW_SLACK = 16 }; /* the lanes of the widest vector */

void depth_init(DepthBuffer *depth, Arena *arena, const CoverageBuffer *cover)
{
    *depth = (DepthBuffer){cover->columns, cover->bands,
                           .pitch = cover->columns * TILE_WIDTH + ROW_SLACK};
    size_t pixels = (size_t)depth->pitch * cover->bands * BAND_HEIGHT;
    depth->inverse_z = ARENA_TAKE(arena, uint32_t, pixels);
    depth->colours = ARENA_TAKE(arena, uint32_t, pixels);
    depth->states = ARENA_TAKE(arena, uint8_t, (size_t)cover->columns * cover->bands);
    depth->farthest = ARENA_TAKE(arena, int32_t, (size_t)cover->columns * cover->bands);
}

void depth_begin_frame(DepthBuffer *depth)
{
    size_t tiles = (size_t)depth->columns * depth->bands;
    if (depth->is_used) {
        __builtin_memset(depth->states, TILE_UNUSED, tiles);
        __builtin_memset(depth->farthest, 0, tiles * sizeof *depth->farthest);
    }
    depth->is_used = false;
}

static bool has_depth(const VisibleSurface *visible)
{
    return visible->surface != NO_SURFACE && !visible->is_dome;
}

void depth_note_farthest(DepthBuffer *depth, const PatchLayer *layer)
{
    const PatchList *patches = &layer->patches;
    depth->is_used = true;
    for (int32_t band = 0; band < depth->bands; band++) {
        int32_t *farthest = &depth->farthest[band * depth->columns];
        for (int32_t i = patches->first[band]; i != NO_PATCH; i = patches->patches[i].next) {
            const ScreenPatch *patch = &patches->patches[i];
            const VisibleSurface *visible = &layer->visibles[patch->visible];
            int32_t far = has_depth(visible) ? visible->farthest : INT32_MAX;
            for (int32_t tile = 0; tile < patch->tile_count; tile++) {
                int32_t column = patch_column(patches, patch, tile);
                farthest[column] = int_max(farthest[column], far);
            }
        }
    }
}

bool depth_hides(const DepthBuffer *depth, Rect rect, int32_t nearest)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++)
        for (int32_t column = rect.left >> TILE_WIDTH_BITS; column * TILE_WIDTH < rect.right;
             column++)
            if (depth->farthest[band * depth->columns + column] >= nearest)
                return false;
    return true;
}

void depth_want(DepthBuffer *depth, Rect rect)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++) {
        uint8_t *states = &depth->states[band * depth->columns];
        for (int32_t column = rect.left >> TILE_WIDTH_BITS; column * TILE_WIDTH < rect.right;
             column++)
            states[column] = states[column] == TILE_READY ? TILE_READY : TILE_WANTED;
    }
}

/* A visible surface's 1/z, on the depth buffer's scale. A surface within about a unit of the eye is
 * taken to be that far away, and one with no depth to be infinitely far. */
static Gradient mesh_inverse_z(const VisibleSurface *visible, const Camera *camera)
{
    Gradient gradient = {0};
    if (!has_depth(visible))
        return gradient;
    enum { TO_FIXED30 = 30 + INVERSE_Z_SCALE_BITS - 2 * 16 - INVERSE_Z_DROPPED_BITS };
    int64_t factor = ((int64_t)camera->depth_scale << TO_FIXED30) / (visible->depth_scale | 1);
    Fixed30 scale = factor < INT32_MAX ? (Fixed30)factor : INT32_MAX;
    for (int i = 0; i < 2; i++)
        gradient.step[i] =
            (uint32_t)(((int64_t)(int32_t)visible->inverse_z.step[i] * scale + FIXED30_ONE / 2) >>
                       30);
    int32_t x = (visible->rect.left + visible->rect.right) / 2;
    int32_t y = (visible->rect.top + visible->rect.bottom) / 2;
    gradient.origin =
        (uint32_t)fixed_multiply((int32_t)gradient_at(&visible->inverse_z, x, y), scale, 30) -
        gradient_at(&gradient, x, y);
    return gradient;
}

static void fill_span(const DepthBuffer *depth, const uint8_t *states, PixelSpan span, int32_t y,
                      const Gradient *gradient)
{
    uint32_t *inverse_z = &depth->inverse_z[y * depth->pitch];
    uint32_t *colours = &depth->colours[y * depth->pitch];
    const uint32_t step = gradient->step[0];
    for (int32_t x = span.left, end; x < span.right; x = end) {
        end = int_min((x | (TILE_WIDTH - 1)) + 1, span.right);
        if (states[x >> TILE_WIDTH_BITS] != TILE_WANTED)
            continue;
        __builtin_memset(colours + x, 0, (size_t)(end - x) * sizeof *colours);
        for (uint32_t value = gradient_at(gradient, x, y); x < end; x++, value += step)
            inverse_z[x] = (uint32_t)int_max((int32_t)value, 0);
    }
}

static bool is_wanted(const uint8_t *states, const PatchList *patches, const ScreenPatch *patch)
{
    for (int32_t tile = 0; tile < patch->tile_count; tile++)
        if (states[patch_column(patches, patch, tile)] == TILE_WANTED)
            return true;
    return false;
}

void depth_fill_from_spans(const DepthBuffer *depth, const Kernel *kernel, const PatchList *patches,
                           const ScreenPatch *patch, int32_t band, const Gradient *inverse_z)
{
    (void)kernel;
    const uint8_t *states = &depth->states[band * depth->columns];
    const Gradient gradient = *inverse_z; /* a copy that no pixel can alias */
    for (int32_t i = patch->first_span; i < patch->end_span; i++)
        fill_span(depth, states, patches->spans[i], band * BAND_HEIGHT + patches->spans[i].row,
                  &gradient);
}

void depth_fill_from_tiles(const DepthBuffer *depth, const Kernel *kernel, const PatchList *patches,
                           const ScreenPatch *patch, int32_t band, const Gradient *inverse_z)
{
    const uint8_t *states = &depth->states[band * depth->columns];
    for (int32_t tile = 0; tile < patch->tile_count; tile++) {
        int32_t column = patch_column(patches, patch, tile);
        if (states[column] == TILE_WANTED)
            kernel->fill_depth(depth, inverse_z, column * TILE_WIDTH, band * BAND_HEIGHT,
                               &patches->tiles[patch->first_tile + tile]);
    }
}

void depth_fill_band(DepthBuffer *depth, DepthFillFunction *fill, const Kernel *kernel,
                     const PatchLayer *layer, const Camera *camera, int32_t band, bool last)
{

    const PatchList *patches = &layer->patches;
    uint8_t *states = &depth->states[band * depth->columns];
    bool any = false;
    for (int32_t column = 0; column < depth->columns; column++)
        any |= states[column] == TILE_WANTED;
    for (int32_t i = patches->first[band]; any && i != NO_PATCH; i = patches->patches[i].next) {
        const ScreenPatch *patch = &patches->patches[i];
        if (!is_wanted(states, patches, patch))
            continue;
        const Gradient inverse_z = mesh_inverse_z(&layer->visibles[patch->visible], camera);
        fill(depth, kernel, patches, patch, band, &inverse_z);
    }
    for (int32_t column = 0; any && last && column < depth->columns; column++)
        states[column] = states[column] == TILE_UNUSED ? TILE_UNUSED : TILE_READY;
}

void depth_trim_tile(const DepthBuffer *depth, const VisibleSurface *visible, const Camera *camera,
                     int32_t column, int32_t band, Tile *tile)
{
    if (depth->states[band * depth->columns + column] != TILE_READY)
        return;
    const Gradient gradient = mesh_inverse_z(visible, camera);
    for (int32_t row = 0; row < BAND_HEIGHT; row++) {
        int32_t y = band * BAND_HEIGHT + row;
        int32_t first = y * depth->pitch + column * TILE_WIDTH;
        uint32_t own = gradient_at(&gradient, column * TILE_WIDTH, y);
        uint32_t hidden = 0;
        for (int32_t i = 0; tile->rows[row] && i < TILE_WIDTH; i++, own += gradient.step[0])
            hidden |= (depth->colours[first + i] >> 31 & (depth->inverse_z[first + i] > own)) << i;
        tile->rows[row] &= ~hidden;
    }
}

bool depth_has_mesh(const DepthBuffer *depth, const Camera *camera, int32_t x, int32_t y,
                    int32_t beyond)
{
    if (depth->states[(y >> BAND_HEIGHT_BITS) * depth->columns + (x >> TILE_WIDTH_BITS)] !=
            TILE_READY ||
        !depth->colours[y * depth->pitch + x])
        return false;
    return camera_depth(camera, wide_saturate(INVERSE_Z_SCALE /
                                              (depth->inverse_z[y * depth->pitch + x] | 1))) <
           beyond;
}
