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

const int easel_passes = 1;

static Easel *take_parts(Arena *arena, const Level *level, const RendererOptions *drawing)
{
    Renderer *renderer = renderer_create(arena, level, drawing);
    Easel *easel = ARENA_TAKE(arena, Easel, 1);
    if (easel)
        *easel = (Easel){.renderer = renderer, .arena = *arena};
    return easel;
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

size_t easel_least_memory(const Level *level, const Options *options)
{
    RendererOptions drawing = settle_size((RendererOptions){.width = options->width,
                                                            .height = options->height,
                                                            .cache_limit = 1,
                                                            .kernel = &kernel_scalar});
    return vga_choose(&(Vga){0}, drawing.width, drawing.height) ? 0 : measure(level, &drawing);
}

Easel *easel_open(const Session *session)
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
    Easel *easel = take_parts(&arena, session->level, &drawing);
    easel->machine.vga = vga;
    easel->is_swapping = memory_check_swapping();
    if (machine_take(&easel->machine))
        return easel;
    memory_destroy_arena(&arena);
    return NULL;
}

void easel_close(Easel *easel)
{
    machine_give_back();
    Arena arena = easel->arena;
    memory_destroy_arena(&arena);
}

uint32_t easel_draw(Easel *easel, const View *view, Lamps *lamps)
{
    uint32_t unpainted = renderer_draw(easel->renderer, view, lamps, NULL);
    if (easel->waits_for_retrace)
        vga_wait_for_retrace();
    vga_show(&easel->machine.vga, easel_frame(easel), renderer_palette(easel->renderer));
    return unpainted;
}

const Frame *easel_frame(const Easel *easel)
{
    return renderer_frame(easel->renderer);
}

/* The picture is what the card holds, read back over the frame. */
const char *easel_save(Easel *easel, const char *path)
{
    const Frame *frame = easel_frame(easel);
    uint8_t *bytes = malloc(paletted_file_limit(frame));
    if (!bytes)
        return strerror(ENOMEM);
    Palette palette;
    memset(frame->pixels, 0, (size_t)frame->pitch * frame->height);
    vga_read(&easel->machine.vga, frame, &palette);
    PictureFormat format = picture_format(path);
    size_t size = format == PICTURE_PNG   ? paletted_file_png(bytes, frame, &palette)
                  : format == PICTURE_PPM ? paletted_file_ppm(bytes, frame, &palette)
                                          : paletted_file_pcx(bytes, frame, &palette);
    const char *fault = platform_write_file(path, bytes, size);
    free(bytes);
    return fault;
}
