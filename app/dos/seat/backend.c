/* kl_screen's back end on DOS. The VGA is always ready for a frame, and its vertical retrace sets
 * the pace. No frame is skipped: a 486 has no time for comparing them, and nothing else to run. */
#include <stdio.h>

#include "app/dos/os/allocator.h"
#include "app/dos/os/clock.h"
#include "app/dos/seat/machine.h"
#include "app/library/screen/screen.h"
#include "render/display/file/paletted_file.h"

static Machine machine;
static Palette read_back; /* the DAC's colours, for kl_screen_capture() */
static bool has_waited;

static kl_screen_info describe_frames(const kl_screen_def *def)
{
    const bool is_given = def->renderer.width != 0;
    return (kl_screen_info){KL_SCREEN_VGA, is_given ? def->renderer.width : VGA_WIDTH,
                            is_given ? def->renderer.height : VGA_HEIGHT, .wants_frame = true};
}

kl_status backend_check(const kl_screen_def *def, kl_error *error)
{
    const kl_screen_info info = describe_frames(def);
    const char *fault = def->kind != KL_SCREEN_AUTO && def->kind != KL_SCREEN_VGA
                            ? "DOS can draw only on the VGA"
                            : vga_choose(&(Vga){0}, info.width, info.height);
    return fault ? error_set(error, KL_ERROR_SYSTEM, fault) : KL_OK;
}

bool backend_open(kl_screen *screen)
{
    screen->info = describe_frames(&screen->def);
    has_waited = false;
    vga_choose(&machine.vga, screen->info.width, screen->info.height);
    if (machine_take(&machine))
        return true;
    screen->error.status = KL_ERROR_SYSTEM;
    snprintf(screen->error.message, sizeof screen->error.message,
             "the card refused video mode %xh; it takes a VGA", (unsigned)machine.vga.mode);
    return false;
}

void backend_close(void)
{
    machine_give_back();
}

/* Ticks count from the first wait, since making a renderer before that can take a while. */
bool backend_wait(kl_screen *screen)
{
    dos_input_read(&machine.devices, &screen->input);
    const int64_t now = (int64_t)pit_clock_now();
    if (!has_waited)
        screen->ticker = ticker_begin(now);
    has_waited = true;
    ticker_aim(&screen->ticker, now);
    return true;
}

/* Shrinks the surface cache to fit physical memory, with room to spare for saving a picture. A
 * limit of 1 gives the smallest cache, since 0 means no limit. */
static void fit_cache(const kl_level *level, kl_renderer_def *def)
{
    enum { LEAST_CUT = 4096 };
    const size_t spare = paletted_file_limit(&(Frame){NULL, def->width, def->height, 0});
    const size_t available = allocator_available(kl_renderer_size(level, def) + spare);
    if (!def->cache_limit || def->cache_limit > available)
        def->cache_limit = available | 1;
    for (;;) {
        const size_t size = kl_renderer_size(level, def);
        if (def->cache_limit == 1 || size + spare <= available)
            return;
        const size_t cut = size + spare - available + LEAST_CUT;
        def->cache_limit = def->cache_limit > cut ? def->cache_limit - cut : 1;
    }
}

kl_renderer *backend_create_renderer(kl_screen *screen, kl_world *world, kl_renderer_def def)
{
    def.vga = def.width <= VGA_WIDTH && def.height <= VGA_HEIGHT;
    fit_cache(world->level, &def);
    kl_renderer *renderer = kl_renderer_create(world, &def, &screen->error);
    screen->info.is_swapping = allocator_use().is_swapping;
    return renderer;
}

bool backend_draw(kl_screen *screen, const kl_view *view)
{
    const uint64_t start = pit_clock_now();
    const Renderer *renderer = screen->renderer->renderer;
    renderer_draw_to(screen->renderer, view, NULL);
    if (!screen->def.skips_retrace)
        vga_wait_for_retrace();
    vga_show(&machine.vga, renderer_frame(renderer), renderer_palette(renderer)->xrgb);
    screen->info.frame_time = (uint32_t)(pit_clock_now() - start) / 1000;
    return true;
}

/* Reads over the renderer's frame, which is cleared first so that only the card's pixels remain. */
kl_frame backend_capture(kl_screen *screen)
{
    const Frame *frame = renderer_frame(screen->renderer->renderer);
    __builtin_memset(frame->pixels, 0, (size_t)frame->pitch * frame->height);
    vga_read(&machine.vga, frame, &read_back);
    kl_frame shown = kl_renderer_frame(screen->renderer);
    shown.palette = read_back.xrgb;
    return shown;
}

/* The VGA has no caption. */
void backend_set_caption(const char *text)
{
    (void)text;
}
