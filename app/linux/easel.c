#include "app/easel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "app/linux/memory.h"
#include "app/linux/output_file.h"
#include "app/platform.h"
#include "render/display/paletted_file.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PITCH_GRAIN = 16 };

struct Easel {
    Renderer *renderer;
    Canvas canvas; /* every row starts on a cache line, as in a display's buffer */
    Arena arena;
};

const int easel_passes = 3;

static Easel *take_parts(Arena *arena, const Level *level, const RendererOptions *drawing)
{
    size_t pitch = (drawing->width + PITCH_GRAIN - 1) / PITCH_GRAIN * PITCH_GRAIN;
    Canvas canvas = {.pixels = ARENA_TAKE(arena, uint32_t, pitch * drawing->height),
                     .pitch = pitch};
    Renderer *renderer = renderer_create(arena, level, drawing);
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
    take_parts(&arena, session->level, &drawing); /* from an empty arena, which measures them */
    if (!memory_create_arena(&arena, arena.used))
        return NULL;
    if (session->options->command == COMMAND_BENCH) /* as in a walk */
        memory_touch_arena(&arena);
    return take_parts(&arena, session->level, &drawing);
}

void easel_close(Easel *easel)
{
    Arena arena = easel->arena;
    memory_destroy_arena(&arena);
}

uint32_t easel_draw(Easel *easel, const View *view, Lamps *lamps)
{
    return renderer_draw(easel->renderer, view, lamps, &easel->canvas);
}

const Frame *easel_frame(const Easel *easel)
{
    return renderer_frame(easel->renderer);
}

const char *easel_save(Easel *easel, const char *path)
{
    const Frame *frame = easel_frame(easel);
    if (picture_format(path) != PICTURE_PCX)
        return platform_write_picture(path, &easel->canvas, frame->width, frame->height);
    uint8_t *bytes = malloc(paletted_file_limit(frame));
    if (!bytes)
        return strerror(ENOMEM);
    size_t size = paletted_file_pcx(bytes, frame, renderer_palette(easel->renderer));
    const char *fault = output_file_write(path, bytes, size);
    free(bytes);
    return fault;
}
