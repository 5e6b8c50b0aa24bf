/* kl_screen: the part of the game loop that is the same on every platform. It deals out input tick
 * by tick, and keeps a renderer that fits the display and the world. */
#include "app/library/screen/screen.h"

/* A process has one console, so it has one screen. */
static kl_screen the_screen;
static bool is_open;

static bool is_screen(const kl_screen *screen)
{
    return screen == &the_screen && is_open;
}

static bool is_live(const kl_screen *screen)
{
    return is_screen(screen) && !screen->has_ended;
}

static void end_screen(kl_screen *screen)
{
    backend_close();
    screen->has_ended = true;
    screen->info.wants_frame = false;
}

kl_screen *kl_screen_open(const kl_screen_def *def, kl_error *error)
{
    if (kl_screen_check(def, error) != KL_OK)
        return NULL;
    if (__atomic_test_and_set(&is_open, __ATOMIC_ACQUIRE)) {
        error_set(error, KL_ERROR_ARGUMENT, "a screen is open already; close that one first");
        return NULL;
    }
    kl_screen *screen = &the_screen;
    *screen = (kl_screen){.def = def ? *def : (kl_screen_def){0}};
    screen->bindings = screen_def_bindings(&screen->def);
    screen->input.bindings = &screen->bindings;
    if (!screen->def.renderer.jobs.run) {
        kl_threads_start(&screen->own_jobs, screen->def.threads);
        screen->def.renderer.jobs = screen->own_jobs;
    }
    if (backend_open(screen))
        return screen;
    error_set(error, screen->error.status, screen->error.message);
    kl_screen_close(screen);
    return NULL;
}

void kl_screen_close(kl_screen *screen)
{
    if (!is_screen(screen))
        return;
    end_screen(screen);
    kl_renderer_destroy(screen->renderer);
    kl_threads_stop(&screen->own_jobs);
    __atomic_clear(&is_open, __ATOMIC_RELEASE);
}

bool kl_screen_wait(kl_screen *screen)
{
    if (is_live(screen) && !backend_wait(screen))
        end_screen(screen);
    return is_live(screen);
}

kl_error kl_screen_error(const kl_screen *screen)
{
    return is_screen(screen) ? screen->error : (kl_error){KL_ERROR_ARGUMENT, "there is no screen"};
}

kl_screen_info kl_screen_describe(const kl_screen *screen)
{
    return is_screen(screen) ? screen->info : (kl_screen_info){0};
}

bool kl_screen_next_tick(kl_screen *screen, kl_input *input)
{
    const int32_t owed = is_live(screen) && input ? ticker_take_tick(&screen->ticker) : 0;
    if (!owed)
        return false;
    const TickInput taken = input_take(&screen->input, TICK_NANOSECONDS, owed);
    *input = (kl_input){taken.held, taken.pressed, taken.mouse_x, taken.mouse_y, ""};
    __builtin_memcpy(input->typed, taken.typed, sizeof input->typed);
    return true;
}

const char *kl_screen_key_text(kl_screen *screen)
{
    return is_live(screen) ? input_take_commands(&screen->input) : NULL;
}

void kl_screen_set_typing(kl_screen *screen, bool is_typing)
{
    if (is_screen(screen))
        screen->input.is_typing = is_typing;
}

kl_fixed kl_screen_blend(const kl_screen *screen)
{
    return is_screen(screen) ? ticker_blend(&screen->ticker) : KL_ONE;
}

static bool has_renderer_for(const kl_screen *screen, const kl_world *world)
{
    const kl_frame frame = kl_renderer_frame(screen->renderer);
    return screen->renderer && screen->renderer->world == world &&
           frame.width == screen->info.width && frame.height == screen->info.height;
}

kl_renderer *kl_screen_renderer(kl_screen *screen, kl_world *world)
{
    if (!is_live(screen) || !world)
        return NULL;
    if (has_renderer_for(screen, world))
        return screen->renderer;
    kl_renderer_destroy(screen->renderer);
    kl_renderer_def def = screen->def.renderer;
    def.width = screen->info.width;
    def.height = screen->info.height;
    screen->renderer = backend_create_renderer(screen, world, def);
    world->screen_renderer = screen->renderer;
    if (screen->renderer)
        screen->renderer->place_in_screen = &screen->renderer;
    else
        end_screen(screen);
    return screen->renderer;
}

kl_status kl_screen_draw(kl_screen *screen, kl_world *world, const kl_view *view)
{
    if (!is_screen(screen) || !world || !view)
        return world_refuse(world, "drawing needs an open screen and a view");
    screen->info.frame_time = 0;
    kl_renderer *renderer = kl_screen_renderer(screen, world);
    if (renderer && screen->info.wants_frame && !backend_draw(screen, view))
        end_screen(screen);
    if (renderer)
        overlay_clear(&renderer->overlay);
    const kl_error *error = &screen->error;
    return error->status == KL_OK ? KL_OK : error_set(&world->error, error->status, error->message);
}

kl_frame kl_screen_capture(kl_screen *screen)
{
    const bool has_frame = is_live(screen) && screen->renderer && screen->renderer->has_drawn;
    return has_frame ? backend_capture(screen) : (kl_frame){0};
}

bool kl_screen_caption(kl_screen *screen, const char *text)
{
    if (!is_screen(screen) || !screen->info.has_caption)
        return false;
    backend_set_caption(text ? text : "");
    return true;
}
