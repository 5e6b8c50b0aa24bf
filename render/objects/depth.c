#include "render/objects/depth.h"

#include "render/kernels/kernel.h"

enum { ROW_SLACK = 16 };

void depth_init(Depth *depth, Arena *arena, const Cover *cover)
{
    *depth =
        (Depth){cover->columns, cover->bands, .pitch = cover->columns * TILE_WIDTH + ROW_SLACK};
    size_t pixels = (size_t)depth->pitch * cover->bands * BAND_HEIGHT;
    depth->nearness = ARENA_TAKE(arena, uint32_t, pixels);
    depth->colours = ARENA_TAKE(arena, uint32_t, pixels);
    depth->states = ARENA_TAKE(arena, uint8_t, (size_t)cover->columns * cover->bands);
    depth->farthest = ARENA_TAKE(arena, int32_t, (size_t)cover->columns * cover->bands);
}

void depth_begin_frame(Depth *depth)
{
    size_t tiles = (size_t)depth->columns * depth->bands;
    if (depth->is_used) {
        __builtin_memset(depth->states, TILE_UNUSED, tiles);
        __builtin_memset(depth->farthest, 0, tiles * sizeof *depth->farthest);
    }
    depth->is_used = false;
}

static bool has_depth(const Sight *sight)
{
    return sight->surface != NO_SURFACE && !sight->is_dome;
}

void depth_note_farthest(Depth *depth, const Layer *layer)
{
    const Patches *patches = &layer->patches;
    depth->is_used = true;
    for (int32_t band = 0; band < depth->bands; band++) {
        int32_t *farthest = &depth->farthest[band * depth->columns];
        for (int32_t i = patches->first[band]; i != NO_PATCH; i = patches->patches[i].next) {
            const Patch *patch = &patches->patches[i];
            const Sight *sight = &layer->sights[patch->sight];
            int32_t far = has_depth(sight) ? sight->farthest : INT32_MAX;
            for (int32_t tile = 0; tile < patch->tile_count; tile++) {
                int32_t column = patch_column(patches, patch, tile);
                farthest[column] = int_max(farthest[column], far);
            }
        }
    }
}

bool depth_hides(const Depth *depth, Rect rect, int32_t nearest)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++)
        for (int32_t column = rect.left >> TILE_WIDTH_BITS; column * TILE_WIDTH < rect.right;
             column++)
            if (depth->farthest[band * depth->columns + column] >= nearest)
                return false;
    return true;
}

void depth_want(Depth *depth, Rect rect)
{
    for (int32_t band = rect.top >> BAND_HEIGHT_BITS; band * BAND_HEIGHT < rect.bottom; band++) {
        uint8_t *states = &depth->states[band * depth->columns];
        for (int32_t column = rect.left >> TILE_WIDTH_BITS; column * TILE_WIDTH < rect.right;
             column++)
            states[column] = states[column] == TILE_READY ? TILE_READY : TILE_WANTED;
    }
}

/* A sight's nearness on the scale of a mesh's. A surface within a unit of the eye is taken to be
 * there. */
static Ramp mesh_nearness(const Sight *sight, const Camera *camera)
{
    Ramp ramp = {0};
    if (!has_depth(sight))
        return ramp;
    int64_t factor = ((int64_t)camera->depth_scale << 27) / (sight->depth_scale | 1);
    Fixed30 scale = factor < INT32_MAX ? (Fixed30)factor : INT32_MAX;
    for (int i = 0; i < 2; i++)
        ramp.step[i] =
            (uint32_t)(((int64_t)(int32_t)sight->nearness.step[i] * scale + (1 << 29)) >> 30);
    int32_t x = (sight->rect.left + sight->rect.right) / 2;
    int32_t y = (sight->rect.top + sight->rect.bottom) / 2;
    ramp.origin = (uint32_t)fixed_multiply((int32_t)ramp_at(&sight->nearness, x, y), scale, 30) -
                  ramp_at(&ramp, x, y);
    return ramp;
}

static void fill_span(const Depth *depth, const uint8_t *states, Span span, int32_t y,
                      const Ramp *ramp)
{
    uint32_t *nearness = &depth->nearness[y * depth->pitch];
    uint32_t *colours = &depth->colours[y * depth->pitch];
    const uint32_t step = ramp->step[0];
    for (int32_t x = span.left, end; x < span.right; x = end) {
        end = int_min((x | (TILE_WIDTH - 1)) + 1, span.right);
        if (states[x >> TILE_WIDTH_BITS] != TILE_WANTED)
            continue;
        __builtin_memset(colours + x, 0, (size_t)(end - x) * sizeof *colours);
        for (uint32_t value = ramp_at(ramp, x, y); x < end; x++, value += step)
            nearness[x] = (uint32_t)int_max((int32_t)value, 0);
    }
}

static bool is_wanted(const uint8_t *states, const Patches *patches, const Patch *patch)
{
    for (int32_t tile = 0; tile < patch->tile_count; tile++)
        if (states[patch_column(patches, patch, tile)] == TILE_WANTED)
            return true;
    return false;
}

static void fill_patch(const Depth *depth, const Kernel *kernel, const Patches *patches,
                       const Patch *patch, int32_t band, Ramp ramp)
{
    const uint8_t *states = &depth->states[band * depth->columns];
    for (int32_t i = patch->first_span; i < patch->end_span; i++)
        fill_span(depth, states, patches->spans[i], band * BAND_HEIGHT + patches->spans[i].row,
                  &ramp);
    for (int32_t tile = 0; !patches->span_count && tile < patch->tile_count; tile++) {
        int32_t column = patch_column(patches, patch, tile);
        if (states[column] == TILE_WANTED)
            kernel->fill_depth(depth, &ramp, column * TILE_WIDTH, band * BAND_HEIGHT,
                               &patches->tiles[patch->first_tile + tile]);
    }
}

void depth_fill_band(Depth *depth, const Kernel *kernel, const Layer *layer, const Camera *camera,
                     int32_t band, bool last)
{
    const Patches *patches = &layer->patches;
    uint8_t *states = &depth->states[band * depth->columns];
    bool any = false;
    for (int32_t column = 0; column < depth->columns; column++)
        any |= states[column] == TILE_WANTED;
    for (int32_t i = patches->first[band]; any && i != NO_PATCH; i = patches->patches[i].next) {
        const Patch *patch = &patches->patches[i];
        if (is_wanted(states, patches, patch))
            fill_patch(depth, kernel, patches, patch, band,
                       mesh_nearness(&layer->sights[patch->sight], camera));
    }
    for (int32_t column = 0; any && last && column < depth->columns; column++)
        states[column] = states[column] == TILE_UNUSED ? TILE_UNUSED : TILE_READY;
}

void depth_trim_tile(const Depth *depth, const Sight *sight, const Camera *camera, int32_t column,
                     int32_t band, Tile *tile)
{
    if (depth->states[band * depth->columns + column] != TILE_READY)
        return;
    const Ramp ramp = mesh_nearness(sight, camera);
    for (int32_t row = 0; row < BAND_HEIGHT; row++) {
        int32_t y = band * BAND_HEIGHT + row;
        int32_t first = y * depth->pitch + column * TILE_WIDTH;
        uint32_t own = ramp_at(&ramp, column * TILE_WIDTH, y);
        uint32_t hidden = 0;
        for (int32_t i = 0; tile->rows[row] && i < TILE_WIDTH; i++, own += ramp.step[0])
            hidden |= (depth->colours[first + i] >> 31 & (depth->nearness[first + i] > own)) << i;
        tile->rows[row] &= ~hidden;
    }
}

bool depth_has_mesh(const Depth *depth, const Camera *camera, int32_t x, int32_t y, int32_t beyond)
{
    if (depth->states[(y >> BAND_HEIGHT_BITS) * depth->columns + (x >> TILE_WIDTH_BITS)] !=
            TILE_READY ||
        !depth->colours[y * depth->pitch + x])
        return false;
    return camera_depth(camera, wide_saturate(NEARNESS_SCALE /
                                              (depth->nearness[y * depth->pitch + x] | 1))) <
           beyond;
}
