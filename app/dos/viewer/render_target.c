#include "app/dos/viewer/render_target.h"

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

/* The lit cache gives up whatever does not fit, with room to spare for saving a picture. */
static void fit_cache(const kl_level *level, kl_renderer_def *drawing)
{
    enum { LEAST_CUT = 4096 };
    size_t spare = paletted_file_limit(&(Frame){NULL, drawing->width, drawing->height, 0});
    size_t available = allocator_available(kl_renderer_size(level, drawing) + spare);
    drawing->cache_limit = available | 1;
    for (;;) {
        size_t size = kl_renderer_size(level, drawing);
        if (drawing->cache_limit == 1 || size + spare <= available)
            return;
        size_t cut = size + spare - available + LEAST_CUT;
        drawing->cache_limit = drawing->cache_limit > cut ? drawing->cache_limit - cut : 1;
    }
}

static kl_renderer_def settle_size(kl_renderer_def drawing)
{
    if (!drawing.width) {
        drawing.width = VGA_WIDTH;
        drawing.height = VGA_HEIGHT;
    }
    drawing.vga = drawing.width <= VGA_WIDTH && drawing.height <= VGA_HEIGHT;
    return drawing;
}

size_t render_target_least_memory(const kl_level *level, const Options *options)
{
    kl_renderer_def drawing = settle_size(
        (kl_renderer_def){.width = options->width, .height = options->height, .cache_limit = 1});
    return vga_choose(&(Vga){0}, drawing.width, drawing.height) ? 0
                                                                : kl_renderer_size(level, &drawing);
}

RenderTarget *render_target_open(const Session *session)
{
    kl_renderer_def drawing = settle_size(session->drawing);
    Vga vga;
    const char *fault = vga_choose(&vga, drawing.width, drawing.height);
    if (fault) {
        message_error("--size %" PRId32 "x%" PRId32 ": %s", drawing.width, drawing.height, fault);
        return NULL;
    }
    Arena arena;
    if (!memory_create_arena(&arena, sizeof(RenderTarget)))
        return NULL;
    fit_cache(session->level, &drawing);
    RenderTarget *target = (RenderTarget *)arena.memory;
    *target = (RenderTarget){.machine.vga = vga, .arena = arena};
    target->renderer = kl_renderer_create(session->world, &drawing, NULL);
    if (!target->renderer)
        memory_report_lack(kl_renderer_size(session->level, &drawing));
    target->is_swapping = memory_check_swapping();
    if (target->renderer && machine_take(&target->machine))
        return target;
    render_target_close(target);
    return NULL;
}

void render_target_close(RenderTarget *target)
{
    machine_give_back();
    Arena arena = target->arena;
    kl_renderer_destroy(target->renderer);
    memory_destroy_arena(&arena);
}

kl_renderer *render_target_renderer(const RenderTarget *target)
{
    return target->renderer;
}

static Frame frame_of(const RenderTarget *target)
{
    const kl_frame frame = kl_renderer_frame(target->renderer);
    return (Frame){(uint8_t *)frame.pixels, frame.width, frame.height, frame.pitch};
}

void render_target_draw(RenderTarget *target, const kl_view *view)
{
    kl_draw(target->renderer, view, NULL);
    const Frame frame = frame_of(target);
    if (target->waits_for_retrace)
        vga_wait_for_retrace();
    vga_show(&target->machine.vga, &frame, kl_renderer_frame(target->renderer).palette);
}

/* The picture is what the card holds, read back over the frame. */
const char *render_target_save(RenderTarget *target, const char *path)
{
    const Frame drawn = frame_of(target), *frame = &drawn;
    uint8_t *bytes = malloc(paletted_file_limit(frame));
    if (!bytes)
        return strerror(ENOMEM);
    Palette palette;
    memset(frame->pixels, 0, (size_t)frame->pitch * frame->height);
    vga_read(&target->machine.vga, frame, &palette);
    PictureFormat format = picture_format(path);
    size_t size = format == PICTURE_PNG   ? paletted_file_png(bytes, frame, palette.xrgb)
                  : format == PICTURE_PPM ? paletted_file_ppm(bytes, frame, palette.xrgb)
                                          : paletted_file_pcx(bytes, frame, palette.xrgb);
    const char *fault = platform_write_file(path, bytes, size);
    free(bytes);
    return fault;
}
