#include "app/offscreen.h"

#include "app/platform.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PITCH_GRAIN = 16 };

static void take_parts(Offscreen *offscreen, const Session *session)
{
    RendererOptions drawing = session->drawing;
    drawing.width = offscreen->width;
    drawing.height = offscreen->height;
    size_t pitch = (offscreen->width + PITCH_GRAIN - 1) / PITCH_GRAIN * PITCH_GRAIN;
    offscreen->canvas =
        (Canvas){ARENA_TAKE(&offscreen->arena, uint32_t, pitch * offscreen->height), pitch};
    offscreen->renderer = renderer_create(&offscreen->arena, session->level, &drawing);
}

bool offscreen_create(Offscreen *offscreen, const Session *session)
{
    bool sized = session->drawing.width != 0;
    *offscreen = (Offscreen){.width = sized ? session->drawing.width : DEFAULT_WIDTH,
                             .height = sized ? session->drawing.height : DEFAULT_HEIGHT};
    take_parts(offscreen, session); /* from an empty arena, which measures them */
    if (!memory_create_arena(&offscreen->arena, offscreen->arena.used))
        return false;
    take_parts(offscreen, session);
    return true;
}

void offscreen_destroy(Offscreen *offscreen)
{
    memory_destroy_arena(&offscreen->arena);
}
