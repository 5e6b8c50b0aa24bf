/* kl_renderer: draws views of a world into the caller's pixels. */
#include "app/library/handles.h"
#include "data/math/hash.h"

enum {
    USUAL_WIDTH = 320,
    USUAL_HEIGHT = 200,
    USUAL_OVERLAY_SIZE = 16 << 10,
    OVERLAY_SIZE_LIMIT = 1 << 20,
};

_Static_assert(KL_SIZE_LEAST - FRAME_SIZE_LEAST == 0 && KL_SIZE_MOST - FRAME_SIZE_LIMIT == 0 &&
                   KL_STACK_SIZE - JOB_STACK_SIZE > 0,
               "the header has the renderer's limits");

static kl_renderer_def with_defaults(const kl_renderer_def *given)
{
    kl_renderer_def def = given ? *given : (kl_renderer_def){0};
    if (!def.width && !def.height) {
        def.width = USUAL_WIDTH;
        def.height = USUAL_HEIGHT;
    }
    def.overlay_size = def.overlay_size ? def.overlay_size : USUAL_OVERLAY_SIZE;
    return def;
}

static kl_status check_def(const kl_renderer_def *def, kl_error *error)
{
    if (int_min(def->width, def->height) < KL_SIZE_LEAST ||
        int_max(def->width, def->height) > KL_SIZE_MOST)
        return error_set(error, KL_ERROR_ARGUMENT, "a frame must be from 2 to 8192 pixels a side");
    if (def->overlay_size > OVERLAY_SIZE_LIMIT)
        return error_set(error, KL_ERROR_ARGUMENT, "overlay_size must be at most 1 MB");
    if (!kl_cpu_supports(def->cpu))
        return error_set(error, KL_ERROR_SYSTEM,
                         "this CPU cannot run the kernel that was asked for");
    return KL_OK;
}

kl_status renderer_check_def(const kl_renderer_def *def, kl_error *error)
{
    const kl_renderer_def whole = with_defaults(def);
    return check_def(&whole, error);
}

/* Lays a renderer out in `arena`. In an empty arena this only measures the memory needed. */
static kl_renderer *take_parts(Arena *arena, const Level *level, const kl_renderer_def *def)
{
    const RendererOptions options = {.width = def->width,
                                     .height = def->height,
                                     .vga = def->vga,
                                     .cache_limit = def->cache_limit,
                                     .kernel = cpu_kernel(def->cpu),
                                     .jobs = {def->jobs.run, def->jobs.pool}};
    Renderer *drawer = renderer_create(arena, level, &options);
    Overlay overlay = overlay_create(arena, level->colours, def->overlay_size);
    kl_renderer *renderer = ARENA_TAKE(arena, kl_renderer, 1);
    if (renderer)
        *renderer = (kl_renderer){.renderer = drawer, .overlay = overlay};
    return renderer;
}

size_t kl_renderer_size(const kl_level *level, const kl_renderer_def *def)
{
    const kl_renderer_def whole = with_defaults(def);
    if (!level || check_def(&whole, NULL) != KL_OK)
        return 0;
    Arena arena = {0};
    take_parts(&arena, &level->level, &whole);
    return allocation_size(arena.used);
}

kl_renderer *kl_renderer_create(kl_world *world, const kl_renderer_def *def, kl_error *error)
{
    const kl_renderer_def whole = with_defaults(def);
    if (!world)
        error_set(error, KL_ERROR_ARGUMENT, "a renderer needs a world");
    if (!world || check_def(&whole, error) != KL_OK)
        return NULL;
    Arena arena = {0};
    Allocation allocation;
    take_parts(&arena, &world->level->level, &whole);
    if (!allocation_make(&allocation, &world->allocation.allocator, &arena, error))
        return NULL;
    kl_renderer *renderer = take_parts(&arena, &world->level->level, &whole);
    renderer->world = world;
    renderer->allocation = allocation;
    return renderer;
}

void kl_renderer_destroy(kl_renderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->place_in_screen)
        *renderer->place_in_screen = renderer->world->screen_renderer = NULL;
    allocation_release(renderer->allocation);
}

void renderer_draw_to(kl_renderer *renderer, const kl_view *view, const Canvas *canvas)
{
    ResolvedView resolved;
    view_resolve(&resolved, renderer->world, view);
    resolved.view.overlay = renderer->overlay.used ? overlay_draw : NULL;
    resolved.view.overlay_context = &renderer->overlay;
    renderer->unpainted =
        renderer_draw(renderer->renderer, &resolved.view, renderer->world->lightmaps, canvas);
    renderer->has_drawn = true;
    overlay_clear(&renderer->overlay);
}

uint32_t renderer_hash_view(kl_renderer *renderer, const kl_view *view)
{
    const kl_world *world = renderer->world;
    const uint32_t movers = world->world->level->mover_count;
    ResolvedView resolved;
    view_resolve(&resolved, renderer->world, view);
    kl_view still = *view;
    still.blend = 0;
    still.milliseconds = 0;
    uint32_t hash = hash_bytes(overlay_hash(&renderer->overlay), &still, sizeof still);
    hash = hash_bytes(hash, &resolved.view.sky, sizeof resolved.view.sky);
    hash = hash_bytes(hash, world->removed, movers * sizeof *world->removed);
    return hash_bytes(hash, world->mover_positions, movers * sizeof *world->mover_positions);
}

/* A PresentFunction, whose context is a kl_target. */
static void copy_rows(void *context, const Palette *palette, const Frame *frame, int32_t top,
                      int32_t bottom)
{
    (void)palette;
    const kl_target *target = context;
    for (size_t y = top; y < (size_t)bottom; y++)
        __builtin_memcpy((uint8_t *)target->pixels + y * target->pitch,
                         frame->pixels + y * frame->pitch, frame->width);
}

kl_status kl_draw(kl_renderer *renderer, const kl_view *view, const kl_target *target)
{
    if (!renderer || !view)
        return world_refuse(renderer ? renderer->world : NULL, "there is no view to draw");
    if (!target) {
        renderer_draw_to(renderer, view, NULL);
        return KL_OK;
    }
    const size_t depth = target->format == KL_XRGB ? sizeof(uint32_t) : 1;
    const size_t row = depth * renderer_frame(renderer->renderer)->width;
    kl_target given = {target->pixels, target->pitch ? target->pitch : row, target->format};
    if (given.format != KL_XRGB && given.format != KL_INDEXED)
        return world_refuse(renderer->world, "there is no such kl_format");
    if (!given.pixels || given.pitch < row || given.pitch > PTRDIFF_MAX / KL_SIZE_MOST)
        return world_refuse(renderer->world, "a target needs pixels, and a pitch that holds a row");
    if ((uintptr_t)given.pixels % depth || given.pitch % depth)
        return world_refuse(renderer->world, "XRGB pixels and their pitch must be multiples of 4");
    const Canvas canvas = given.format == KL_XRGB
                              ? (Canvas){.pixels = given.pixels, .pitch = given.pitch / depth}
                              : (Canvas){.present = copy_rows, .context = &given};
    renderer_draw_to(renderer, view, &canvas);
    return KL_OK;
}

kl_frame kl_renderer_frame(const kl_renderer *renderer)
{
    if (!renderer)
        return (kl_frame){0};
    const Frame *frame = renderer_frame(renderer->renderer);
    if (!renderer->has_drawn)
        return (kl_frame){.width = frame->width, .height = frame->height};
    return (kl_frame){frame->pixels,
                      frame->width,
                      frame->height,
                      frame->pitch,
                      renderer_palette(renderer->renderer)->xrgb,
                      renderer->unpainted};
}
