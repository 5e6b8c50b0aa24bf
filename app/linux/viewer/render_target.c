#include "app/commands/render_target.h"

#include "app/linux/os/allocator.h"
#include "app/linux/viewer/picture.h"
#include "app/platform/memory.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PITCH_GRAIN = 16 };

struct RenderTarget {
    kl_renderer *renderer;
    kl_target
        pixels; /* only for `bench`; each row starts on a cache line, as in a display's buffer */
    Arena arena;
};

const int render_target_passes = 3;

RenderTarget *render_target_open(const Session *session)
{
    const bool is_timed = session->options->command == COMMAND_BENCH;
    kl_renderer_def def = session->drawing;
    if (!def.width) {
        def.width = DEFAULT_WIDTH;
        def.height = DEFAULT_HEIGHT;
    }
    const size_t pitch = sizeof(uint32_t) * (def.width + -def.width % (size_t)PITCH_GRAIN);
    const size_t size = is_timed ? pitch * def.height : 0;
    Arena arena;
    if (!memory_create_arena(&arena, size + sizeof(RenderTarget)))
        return NULL;
    RenderTarget *target = (RenderTarget *)(arena.memory + size);
    *target = (RenderTarget){kl_renderer_create(session->world, &def, NULL),
                             {is_timed ? arena.memory : NULL, pitch, KL_XRGB},
                             arena};
    if (!target->renderer) {
        memory_report_lack(kl_renderer_size(session->level, &def));
        render_target_close(target);
        return NULL;
    }
    if (is_timed) { /* as in a walk */
        kl_renderer_prefault(target->renderer, true);
        allocator_prefault(arena.memory, arena.size);
    }
    return target;
}

void render_target_close(RenderTarget *target)
{
    Arena arena = target->arena;
    kl_renderer_destroy(target->renderer);
    memory_destroy_arena(&arena);
}

kl_renderer *render_target_renderer(const RenderTarget *target)
{
    return target->renderer;
}

void render_target_draw(RenderTarget *target, const kl_view *view)
{
    kl_draw(target->renderer, view, target->pixels.pixels ? &target->pixels : NULL);
}

const char *render_target_save(RenderTarget *target, const char *path)
{
    return picture_write(path, target->renderer);
}
