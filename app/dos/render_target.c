#include "app/dos/render_target.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/dos/files.h"
#include "app/dos/memory.h"
#include "app/platform/message.h"
#include "app/platform/platform.h"
#include "render/display/file/paletted_file.h"

const int render_target_passes = 1;

static RenderTarget *take_parts(Arena *arena, const Level *level, const RendererOptions *drawing)
{
    Renderer *renderer = renderer_create(arena, level, drawing);
    RenderTarget *target = ARENA_TAKE(arena, RenderTarget, 1);
    if (target)
        *target = (RenderTarget){.renderer = renderer, .arena = *arena};
    return target;
}

static size_t measure(const Level *level, const RendererOptions *drawing)
{
    Arena empty = {0};
    take_parts(&empty, level, drawing);
    return empty.used;
}

/* The lit cache gives up whatever does not fit, with room to spare for saving a picture. */
static size_t fit_cache(const Level *level, RendererOptions *drawing)
{
    enum { LEAST_CUT = 4096 };
    size_t spare = paletted_file_limit(&(Frame){NULL, drawing->width, drawing->height, 0});
    size_t available = memory_available(measure(level, drawing) + spare);
    drawing->cache_limit = available | 1;
    for (;;) {
        size_t size = measure(level, drawing);
        if (drawing->cache_limit == 1 || size + spare <= available)
            return size;
        size_t cut = size + spare - available + LEAST_CUT;
        drawing->cache_limit = drawing->cache_limit > cut ? drawing->cache_limit - cut : 1;
    }
}

static RendererOptions settle_size(RendererOptions drawing)
{
    if (!drawing.width) {
        drawing.width = VGA_WIDTH;
        drawing.height = VGA_HEIGHT;
    }
    drawing.vga = drawing.width <= VGA_WIDTH && drawing.height <= VGA_HEIGHT;
    return drawing;
}

size_t render_target_least_memory(const Level *level, const Options *options)
{
    RendererOptions drawing = settle_size((RendererOptions){.width = options->width,
                                                            .height = options->height,
                                                            .cache_limit = 1,
                                                            .kernel = &kernel_scalar});
    return vga_choose(&(Vga){0}, drawing.width, drawing.height) ? 0 : measure(level, &drawing);
}

RenderTarget *render_target_open(const Session *session)
{
    RendererOptions drawing = settle_size(session->drawing);
    Vga vga;
    const char *fault = vga_choose(&vga, drawing.width, drawing.height);
    if (fault) {
        message_error("--size %" PRId32 "x%" PRId32 ": %s", drawing.width, drawing.height, fault);
        return NULL;
    }
    Arena arena;
    if (!memory_create_arena(&arena, fit_cache(session->level, &drawing)))
        return NULL;
    RenderTarget *target = take_parts(&arena, session->level, &drawing);
    target->machine.vga = vga;
    target->is_swapping = memory_check_swapping();
    if (machine_take(&target->machine))
        return target;
    memory_destroy_arena(&arena);
    return NULL;
}

void render_target_close(RenderTarget *target)
{
    machine_give_back();
    Arena arena = target->arena;
    memory_destroy_arena(&arena);
}

uint32_t render_target_draw(RenderTarget *target, const View *view, Lightmaps *lamps)
{
    uint32_t unpainted = renderer_draw(target->renderer, view, lamps, NULL);
    if (target->waits_for_retrace)
        vga_wait_for_retrace();
    vga_show(&target->machine.vga, render_target_frame(target), renderer_palette(target->renderer));
    return unpainted;
}

const Frame *render_target_frame(const RenderTarget *target)
{
    return renderer_frame(target->renderer);
}

/* The picture is what the card holds, read back over the frame. */
const char *render_target_save(RenderTarget *target, const char *path)
{
    const Frame *frame = render_target_frame(target);
    uint8_t *bytes = malloc(paletted_file_limit(frame));
    if (!bytes)
        return strerror(ENOMEM);
    Palette palette;
    memset(frame->pixels, 0, (size_t)frame->pitch * frame->height);
    vga_read(&target->machine.vga, frame, &palette);
    PictureFormat format = picture_format(path);
    size_t size = format == PICTURE_PNG   ? paletted_file_png(bytes, frame, &palette)
                  : format == PICTURE_PPM ? paletted_file_ppm(bytes, frame, &palette)
                                          : paletted_file_pcx(bytes, frame, &palette);
    const char *fault = platform_write_file(path, bytes, size);
    free(bytes);
    return fault;
}
