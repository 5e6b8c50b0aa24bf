#include "app/commands/render_target.h"

#include "app/linux/os/memory.h"
#include "app/linux/picture.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PITCH_GRAIN = 16 };

struct RenderTarget {
    Renderer *renderer;
    Canvas
        canvas; /* only for `bench`; every row starts on a cache line, as in a display's buffer */
    Arena arena;
};

const int render_target_passes = 3;

static bool is_timed(const Session *session)
{
    return session->options->command == COMMAND_BENCH;
}

static RenderTarget *take_parts(Arena *arena, const Session *session,
                                const RendererOptions *drawing)
{
    size_t pitch = (drawing->width + PITCH_GRAIN - 1) / PITCH_GRAIN * PITCH_GRAIN;
    Canvas canvas = {.pitch = pitch};
    if (is_timed(session))
        canvas.pixels = ARENA_TAKE(arena, uint32_t, pitch * drawing->height);
    Renderer *renderer = renderer_create(arena, session->level, drawing);
    RenderTarget *target = ARENA_TAKE(arena, RenderTarget, 1);
    if (target)
        *target = (RenderTarget){renderer, canvas, *arena};
    return target;
}

RenderTarget *render_target_open(const Session *session)
{
    RendererOptions drawing = session->drawing;
    if (!drawing.width) {
        drawing.width = DEFAULT_WIDTH;
        drawing.height = DEFAULT_HEIGHT;
    }
    Arena arena = {0};
    take_parts(&arena, session, &drawing); /* from an empty arena, which measures them */
    if (!memory_create_arena(&arena, arena.used))
        return NULL;
    if (is_timed(session)) /* as in a walk */
        memory_touch_arena(&arena);
    return take_parts(&arena, session, &drawing);
}

void render_target_close(RenderTarget *target)
{
    Arena arena = target->arena;
    memory_destroy_arena(&arena);
}

uint32_t render_target_draw(RenderTarget *target, const View *view, Lightmaps *lamps)
{
    return renderer_draw(target->renderer, view, lamps,
                         target->canvas.pixels ? &target->canvas : NULL);
}

const Frame *render_target_frame(const RenderTarget *target)
{
    return renderer_frame(target->renderer);
}

const char *render_target_save(RenderTarget *target, const char *path)
{
    return picture_write(path, target->renderer);
}
