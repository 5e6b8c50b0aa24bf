#include "app/commands/render_target.h"

#include "app/linux/os/memory.h"
#include "app/linux/picture.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PITCH_GRAIN = 16 };

struct Easel {
    Renderer *renderer;
    Canvas
        canvas; /* only for `bench`; every row starts on a cache line, as in a display's buffer */
    Arena arena;
};

const int easel_passes = 3;

static bool is_timed(const Session *session)
{
    return session->options->command == COMMAND_BENCH;
}

static Easel *take_parts(Arena *arena, const Session *session, const RendererOptions *drawing)
{
    size_t pitch = (drawing->width + PITCH_GRAIN - 1) / PITCH_GRAIN * PITCH_GRAIN;
    Canvas canvas = {.pitch = pitch};
    if (is_timed(session))
        canvas.pixels = ARENA_TAKE(arena, uint32_t, pitch * drawing->height);
    Renderer *renderer = renderer_create(arena, session->level, drawing);
    Easel *easel = ARENA_TAKE(arena, Easel, 1);
    if (easel)
        *easel = (Easel){renderer, canvas, *arena};
    return easel;
}

Easel *easel_open(const Session *session)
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

void easel_close(Easel *easel)
{
    Arena arena = easel->arena;
    memory_destroy_arena(&arena);
}

uint32_t easel_draw(Easel *easel, const View *view, Lamps *lamps)
{
    return renderer_draw(easel->renderer, view, lamps,
                         easel->canvas.pixels ? &easel->canvas : NULL);
}

const Frame *easel_frame(const Easel *easel)
{
    return renderer_frame(easel->renderer);
}

const char *easel_save(Easel *easel, const char *path)
{
    return picture_write(path, easel->renderer);
}
