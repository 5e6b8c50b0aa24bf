#include "render/shading.h"

#include "render/light/cache.h"
#include "render/light/fill.h"

/* Up to this height, most texels are smaller than pixels, and spans are cheaper than blocks. */
enum { SMALL_FRAME_HEIGHT = 256 };

struct Shading {
    Palette palette;
 Filler filler;
    const Level *level;
    RendererOptions options;
    Frame frame;
    LitCache cache;
    Refill *refills; /* to be done before the batch is drawn */
 int32_t refill_count;

const View *view;
    Lamps *lamps;
    const Canvas *canvas;
    const Patches *patches;
    Batch batch;
    bool last;
};


Shading *shading_create(Arena *arena, const Level *level, const RendererOptions *options,
                        int32_t sight_capacity)
{
    Frame frame = {NULL, options->width, options->height,
                   (options->width + TILE_WIDTH - 1) & -TILE_WIDTH};
    frame.pixels = arena_take(arena, (size_t)(frame.height + BAND_HEIGHT) * frame.pitch + 64, 1);
    LitCache cache;
    lit_cache_init(&cache, arena, level, frame.width * frame.height);
    Refill *refills = ARENA_TAKE(arena, Refill, sight_capacity);
    Shading *shading = ARENA_TAKE(arena, Shading, 1);
    if (!shading)
        return NULL;
    shading->level = level;
    shading->options = *options;
    shading->frame = frame;
    shading->cache = cache;
    shading->refills = refills;
    palette_set(&shading->palette, level->colours->screen, options->vga);
    filler_init(&shading->filler, level, options->kernel);
return shading;
}

void shading_begin(Shading *shading, const View *view, Lamps *lamps, const Canvas *canvas)
{
    shading->view = view;
    shading->lamps = lamps;
    shading->canvas = canvas;
}

const Frame *shading_frame(const Shading *shading)
{
    return &shading->frame;
}

static void run_jobs(Shading *shading, JobFunction *function, int32_t count)
{
    const Jobs *jobs = &shading->options.jobs;
    if (jobs->run && count > 1)
        jobs->run(jobs->pool, function, shading, count);
    else
        for (int32_t job = 0; job < count; job++)
            function(shading, job);
}

static void refill(void *context, int32_t job)
{
    const Shading *shading = context;
    filler_run(&shading->filler, shading->cache.texels, &shading->refills[job], shading->lamps, shading->view->mode);
}

static void finish_band(const Shading *shading, const Band *band)
{
    const Frame *frame = &shading->frame;
    Frame rows = {band->pixels, frame->width, int_min(BAND_HEIGHT, frame->height - band->top),
                  frame->pitch};
    if (shading->view->overlay)
        shading->view->overlay(shading->view->overlay_context, frame, band->top,
                               band->top + rows.height);
    if (shading->canvas) {
        Canvas canvas = *shading->canvas;
        canvas.pixels += (size_t)band->top * canvas.pitch;
        shading->options.kernel->convert(&shading->palette, &rows, &canvas);
    }
}

static void draw_band(void *context, int32_t job)
{
    const Shading *shading = context;
    const Frame *frame = &shading->frame;
    const Patches *patches = shading->patches;
    const Batch *batch = &shading->batch;
    const Band band = {frame->pixels + job * BAND_HEIGHT * frame->pitch, frame->pitch,
                       job * BAND_HEIGHT, patches, shading->cache.texels};
    bool blocks = frame->height > SMALL_FRAME_HEIGHT;
    if (blocks)
        shading->options.kernel->draw_blocks(&band, batch, patches->first[job]);
    for (int32_t i = patches->first[job]; i != NO_PATCH; i = patches->patches[i].next) {
        const Patch *patch = &patches->patches[i];
        const Sight *sight = &batch->sights[patch->sight];
        if (batch_has(batch, patch) && (!blocks || sight->ink != TEXTURED))
            spans_draw_patch(&band, sight, patch);
    }
    if (shading->last)
        finish_band(shading, &band);
}

/* Draws the sights up to `end` that have not been yet. */
static void draw_batch(Shading *shading, int32_t end, bool last)
{
    shading->batch.end = end;
    shading->last = last;
    run_jobs(shading, refill, shading->refill_count);
    run_jobs(shading, draw_band, (shading->frame.height + BAND_HEIGHT - 1) / BAND_HEIGHT);
    shading->batch.first = end;
    shading->refill_count = 0;
    lit_cache_release(&shading->cache);
}

void shading_run(Shading *shading, const Camera *camera, const Patches *patches, Sight *sights,
                 int32_t sight_count, bool last)
{
    shading->patches = patches;
    shading->batch = (Batch){sights, 0, 0};
    for (int32_t i = 0; i < sight_count; i++) {
        Sight *sight = &sights[i];
        if (sight->ink != TEXTURED)
            continue;
        sight_map(sight, &shading->level->surfaces[sight->surface], camera);
        uint32_t version = lamps_surface_version(shading->lamps, sight->surface) * VIEW_MODE_COUNT +
                           shading->view->mode;
        Claim claim;
        while ((claim = lit_cache_claim(&shading->cache, sight, version, &shading->refills[shading->refill_count])) == CLAIM_NO_ROOM)
            draw_batch(shading, i, false);
        shading->refill_count += claim == CLAIM_STALE;
    }
draw_batch(shading, sight_count, last);
}
