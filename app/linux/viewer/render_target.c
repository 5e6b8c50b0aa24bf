/* Where `shot` and `bench` draw on Linux: into memory. */
#include "app/commands/render_target.h"

#include "app/commands/picture.h"
#include "app/linux/os/allocator.h"
#include "app/platform/memory.h"

enum { DEFAULT_WIDTH = 1920, DEFAULT_HEIGHT = 1080, PIXELS_A_CACHE_LINE = 16 };

typedef struct MemoryTarget {
    RenderTarget target;
    /* Only `bench` has pixels. Each row starts on a cache line, as in a display's buffer. */
    kl_target xrgb;
    Arena arena; /* holds the pixels, and then this struct */
} MemoryTarget;

const int render_target_passes = 3;

RenderTarget *render_target_open(const Session *session)
{
    const bool is_timed = session->options->command == COMMAND_BENCH;
    kl_renderer_def def = session->drawing;
    if (!def.width) {
        def.width = DEFAULT_WIDTH;
        def.height = DEFAULT_HEIGHT;
    }
    const size_t pitch = sizeof(uint32_t) * (def.width + -def.width % (size_t)PIXELS_A_CACHE_LINE);
    const size_t size = is_timed ? pitch * def.height : 0;
    Arena arena;
    if (!memory_create_arena(&arena, size + sizeof(MemoryTarget)))
        return NULL;
    MemoryTarget *opened = (MemoryTarget *)(arena.memory + size);
    *opened = (MemoryTarget){{kl_renderer_create(session->world, &def, NULL)},
                             {is_timed ? arena.memory : NULL, pitch, KL_XRGB},
                             arena};
    if (!opened->target.renderer) {
        memory_report_lack(kl_renderer_size(session->level, &def));
        render_target_close(&opened->target);
        return NULL;
    }
    if (is_timed) { /* as in a walk, no frame waits for a page fault */
        kl_renderer_prefault(opened->target.renderer, true);
        allocator_prefault(arena.memory, arena.size);
    }
    return &opened->target;
}

void render_target_close(RenderTarget *target)
{
    Arena arena = ((MemoryTarget *)target)->arena;
    kl_renderer_destroy(target->renderer);
    memory_destroy_arena(&arena);
}

void render_target_draw(RenderTarget *target, const kl_view *view)
{
    const kl_target *xrgb = &((MemoryTarget *)target)->xrgb;
    kl_draw(target->renderer, view, xrgb->pixels ? xrgb : NULL);
}

const char *render_target_save(RenderTarget *target, const char *path)
{
    return picture_write(path, kl_renderer_frame(target->renderer));
}
