#include "app/dos/viewer/render_target.h"

#include <inttypes.h>

#include "app/commands/picture.h"
#include "app/dos/os/clock.h"
#include "app/dos/platform/memory.h"
#include "app/platform/message.h"
#include "app/platform/platform.h"

const int render_target_passes = 1;

/* The timer keeps true time only while the screen is open. */
uint64_t platform_nanoseconds(void)
{
    return pit_clock_now();
}

size_t render_target_least_memory(const kl_level *level, const Options *options)
{
    const kl_screen_def def = {.renderer = {options->width, options->height, .cache_limit = 1}};
    return kl_screen_check(&def, NULL) == KL_OK ? kl_renderer_size(level, &def.renderer) : 0;
}

/* On failure it prints the error. */
static kl_screen *open_screen(const Session *session)
{
    const Options *options = session->options;
    const kl_screen_def def = {.renderer = session->drawing,
                               .skips_retrace =
                                   options->skips_retrace || options->command != COMMAND_WALK};
    kl_error error;
    if (kl_screen_check(&def, &error) != KL_OK) {
        message_error("--size %" PRId32 "x%" PRId32 ": %s", options->width, options->height,
                      error.message);
        return NULL;
    }
    kl_screen *screen = kl_screen_open(&def, &error);
    if (!screen)
        message_error("%s", error.message);
    return screen;
}

RenderTarget *render_target_open(const Session *session)
{
    static ScreenTarget opened; /* there is one screen */
    kl_screen *screen = open_screen(session);
    if (!screen)
        return NULL;
    opened = (ScreenTarget){{kl_screen_renderer(screen, session->world)}, screen, session->world};
    memory_check_swapping();
    if (opened.target.renderer)
        return &opened.target;
    kl_screen_close(screen);
    memory_report_lack(allocator_use().last_refused);
    return NULL;
}

void render_target_close(RenderTarget *target)
{
    kl_screen_close(((ScreenTarget *)target)->screen);
}

/* The VGA is always ready, so no wait comes first. */
void render_target_draw(RenderTarget *target, const kl_view *view)
{
    const ScreenTarget *opened = (ScreenTarget *)target;
    kl_screen_draw(opened->screen, opened->world, view);
}

const char *render_target_save(RenderTarget *target, const char *path)
{
    return picture_write(path, kl_screen_capture(((ScreenTarget *)target)->screen));
}
