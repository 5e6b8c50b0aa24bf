#include "render/pipeline/shading.h"

#include "render/effects/atmosphere.h"
#include "render/effects/translucency.h"
#include "render/kernels/kernel.h"
#include "render/surface/perspective.h"
#include "render/surface/surface_builder.h"
#include "render/surface/surface_cache.h"

struct Shading {
    Palette palette, shown; /* as baked, and at `brightness` */
    int32_t brightness;
    uint64_t *pairs; /* room for the table of pairs of `shown`, or NULL */

    Atmosphere atmosphere;
    const Level *level;
    RendererOptions options;
    const Pipeline *pipeline;
    Frame frame;
    BlendTables blends;
    SurfaceCache cache;
    SurfaceBuilder *builder;
    Meshes *meshes;
    SurfaceBuild *builds; /* to be run before the batch is drawn */
    int32_t build_count;

    /* The frame, layer and batch that are being drawn. */
    const View *view;
    const Camera *camera;
    const Canvas *canvas;
    const PatchLayer *layer;
    PatchBatch batch;
    bool last; /* nothing follows this batch, so each band is finished with it */
};

Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        const Pipeline *pipeline, int32_t visible_capacity, Meshes *meshes)
{
    Frame frame = {NULL, options->width, options->height,
                   (options->width + TILE_WIDTH - 1) & -TILE_WIDTH};
    enum { CONVERT_SLACK = 64 }; /* pixels that a kernel may read past the last row */
    size_t size = (size_t)(frame.height + BAND_HEIGHT) * frame.pitch + CONVERT_SLACK;
    frame.pixels = arena_take(arena, size, 1);
    BlendTables blends;
    blends_init(&blends, arena, level, level_has_translucency(level) ? pipeline->blend_tables : 0);
    SurfaceBuilder *builder =
        surface_builder_create(arena, level, options->kernel, pipeline->surface_quality);
    SurfaceCache cache;
    surface_cache_init(&cache, arena, level, frame.width * frame.height, options->cache_limit);
    SurfaceBuild *builds = ARENA_TAKE(arena, SurfaceBuild, visible_capacity);
    bool has_pairs = options->kernel->converts_pairs && pipeline->converts_pairs;
    uint64_t *pairs = has_pairs ? ARENA_TAKE(arena, uint64_t, PALETTE_PAIRS) : NULL;
    Shading *shading = ARENA_TAKE(arena, Shading, 1);
    if (!shading)
        return NULL;
    shading->level = level;
    shading->options = *options;
    shading->pipeline = pipeline;
    shading->frame = frame;
    shading->blends = blends;
    shading->cache = cache;
    shading->builds = builds;
    palette_set(&shading->palette, level->colours->screen, options->vga);
    shading->shown = shading->palette;
    shading->brightness = 0;
    shading->pairs = pairs;
    shading->builder = builder;
    shading->meshes = meshes;
    return shading;
}

static void set_brightness(Shading *shading, int32_t brightness)
{
    Rgb colours[256];
    palette_brighten(colours, shading->level->colours->screen, brightness);
    palette_set(&shading->shown, colours, shading->options.vga);
    shading->brightness = brightness;
}

void shading_begin(Shading *shading, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas)
{
    shading->view = view;
    shading->camera = camera;
    shading->canvas = canvas;
    if (view->brightness != shading->brightness)
        set_brightness(shading, view->brightness);
    if (shading->pairs && !shading->shown.pairs)
        palette_pair(&shading->shown, shading->pairs);
    blends_begin_frame(&shading->blends, &shading->palette);
    surface_builder_begin_frame(shading->builder, view, lightmaps);
    atmosphere_begin(&shading->atmosphere, shading->level->colours, view, camera);
    if (shading->meshes)
        meshes_begin(shading->meshes,
                     &(MeshLights){shading->level, lightmaps,
                                   surface_builder_dynamic_lamps(shading->builder), view},
                     camera);
}

const Frame *shading_frame(const Shading *shading)
{
    return &shading->frame;
}

const Palette *shading_palette(const Shading *shading)
{
    return &shading->shown;
}

static void run_build(void *context, int32_t job)
{
    const Shading *shading = context;
    surface_builder_run(shading->builder, shading->cache.texels, &shading->builds[job]);
}

/* Draws the screen effects and the overlay on a band, and hands it to the canvas. */
static void finish_band(const Shading *shading, const Band *band)
{
    const Frame *frame = &shading->frame;
    Frame rows = {band->pixels, frame->width, int_min(BAND_HEIGHT, frame->height - band->top),
                  frame->pitch};
    atmosphere_filter(&shading->atmosphere, shading->view, shading->pipeline->filter_grid, band);
    if (shading->view->overlay)
        shading->view->overlay(shading->view->overlay_context, frame, band->top,
                               band->top + rows.height);
    if (shading->canvas && shading->canvas->present) {
        shading->canvas->present(shading->canvas->context, &shading->shown, frame, band->top,
                                 band->top + rows.height);
    } else if (shading->canvas) {
        Canvas canvas = *shading->canvas;
        canvas.pixels += (size_t)band->top * canvas.pitch;
        shading->options.kernel->convert(&shading->shown, &rows, &canvas);
    }
}

/* Textures a translucent patch into a scratch band, and blends that over the frame. */
static void draw_translucent_patch(const Shading *shading, const Band *band, ScreenPatch patch)
{
    const VisibleSurface *visible = &shading->batch.visibles[patch.visible];
    const BlendJob blend =
        blends_find(&shading->blends, &shading->level->surfaces[visible->surface], shading->view);
    const uint32_t *passed = blend.factors.passed;
    if (passed[0] + passed[1] + passed[2] == 3 * BLEND_WHOLE)
        return;

    _Alignas(64) uint8_t pixels[BAND_HEIGHT * band->pitch];
    PatchList alone = *band->patches;
    alone.patches = &patch;
    patch.next = NO_PATCH;
    Band own = *band;
    own.pixels = pixels;
    own.patches = &alone;
    shading->pipeline->draw_patches(&own, &(PatchBatch){shading->batch.visibles, 0, 1}, 0);

    const DepthBuffer *depth = meshes_depth(shading->meshes);
    for (int32_t i = 0; i < patch.tile_count; i++) {
        const int32_t column = patch_column(&alone, &patch, i);
        const int32_t x = column * TILE_WIDTH;
        Tile tile = shading->layer->method->patch_tile(&alone, &patch, i);
        if (depth)
            depth_trim_tile(depth, visible, shading->camera, column, band->top >> BAND_HEIGHT_BITS,
                            &tile);
        band->kernel->blend_tile(&blend, band->pixels + x, own.pixels + x, band->pitch, &tile);
    }
}

static void draw_band(void *context, int32_t job)
{
    const Shading *shading = context;
    const Frame *frame = &shading->frame;
    const PatchList *patches = &shading->layer->patches;
    const Atmosphere *atmosphere = &shading->atmosphere;
    const Band band = {.pixels = frame->pixels + job * BAND_HEIGHT * frame->pitch,
                       .pitch = frame->pitch,
                       .top = job * BAND_HEIGHT,

                       .kernel = shading->options.kernel,
                       .patches = patches,
                       .texels = shading->cache.texels,
                       .fog = fog_is_on(&atmosphere->fog) ? &atmosphere->fog : NULL,
                       .to_fog = &atmosphere->to_fog};
    if (!shading->layer->is_translucent)
        shading->pipeline->draw_patches(&band, &shading->batch, patches->first[job]);
    for (int32_t i = patches->first[job]; shading->layer->is_translucent && i != NO_PATCH;
         i = patches->patches[i].next)
        if (batch_has(&shading->batch, i))
            draw_translucent_patch(shading, &band, patches->patches[i]);
    if (shading->last)
        finish_band(shading, &band);
}

/* Runs the waiting builds, and draws the patches from `first` on that have not been drawn yet. */
static void draw_batch(Shading *shading, int32_t first, bool last)
{
    shading->batch.first = first;
    shading->last = last;
    jobs_run(&shading->options.jobs, run_build, shading, shading->build_count);
    jobs_run(&shading->options.jobs, draw_band, shading,
             (shading->frame.height + BAND_HEIGHT - 1) / BAND_HEIGHT);
    shading->batch.end = first;
    shading->build_count = 0;
    surface_cache_release(&shading->cache);
}

/* Patches claim their texels from back to front, which is the order of each band's list. If the
 * surface cache runs out of room, those that have claimed so far are drawn as one batch. */
static void draw_layer(Shading *shading, PatchLayer *layer, bool last)
{
    const PatchList *patches = &layer->patches;
    for (VisibleSurface *visible = layer->visibles;
         visible < layer->visibles + layer->visible_count; visible++)
        if (visible->surface != NO_SURFACE)
            perspective_set_up(visible, &shading->level->surfaces[visible->surface],
                               shading->camera, shading->pipeline->mip_rule);
    for (int32_t i = 0; layer->is_translucent && i < layer->visible_count; i++)
        blends_claim(&shading->blends, &shading->level->surfaces[layer->visibles[i].surface],
                     shading->view);
    if (!layer->is_translucent)
        flares_probe(&shading->atmosphere.flares, layer);

    shading->layer = layer;
    shading->batch = (PatchBatch){layer->visibles, patches->count, patches->count};
    for (int32_t i = patches->count - 1, claimed = -1; i >= 0; i--) {
        VisibleSurface *visible = &layer->visibles[patches->patches[i].visible];
        if (patches->patches[i].visible == claimed || visible->ink != TEXTURED)
            continue;
        claimed = patches->patches[i].visible;
        TexelVersion version =
            surface_builder_version(shading->builder, visible->surface, visible->mip);
        CacheClaim claim;
        while ((claim = surface_cache_claim(&shading->cache, visible, version,
                                            &shading->builds[shading->build_count])) ==
               CLAIM_NO_ROOM)
            draw_batch(shading, i + 1, false);
        shading->build_count += claim == CLAIM_STALE;
    }
    draw_batch(shading, 0, last);
}

void shading_flush(Shading *shading, PatchLayer *opaque)
{
    draw_layer(shading, opaque, false);
    if (shading->meshes)
        meshes_keep_depth(shading->meshes, opaque);
}

void shading_finish(Shading *shading, PatchLayer *opaque, PatchLayer *translucent, bool last)
{
    Atmosphere *atmosphere = &shading->atmosphere;
    const DepthBuffer *depth = meshes_depth(shading->meshes);
    draw_layer(shading, opaque, last && !depth && !translucent->visible_count);
    if (depth) {
        meshes_draw(shading->meshes, opaque, &shading->frame,
                    fog_is_on(&atmosphere->fog) ? &atmosphere->fog : NULL);
        flares_probe_meshes(&atmosphere->flares, depth, shading->camera);
    }
    if (depth || translucent->visible_count)
        draw_layer(shading, translucent, last);
}

void shading_add_translucent(Shading *shading, PatchLayer *translucent, bool last)
{
    draw_layer(shading, translucent, last);
}
