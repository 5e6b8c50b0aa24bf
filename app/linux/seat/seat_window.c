/* The seat in a window. This is the entry of the window module, which alone needs SDL. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/linux/os/clock.h"
#include "app/linux/seat/window_module.h"
#include "input/window/window_keys.h"
#include "render/display/window/window.h"

typedef struct WindowSeat {
    Seat seat;
    WindowKeys keys;
} WindowSeat;

/* SDL's hints. An environment variable can override each. */
static const char *const HINTS[][2] = {
    {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
    {SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"},
    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
};

static bool read_input(Seat *seat, Input *input, int64_t now)
{
    (void)now;
    WindowKeys *keys = &((WindowSeat *)seat)->keys;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        window_note_event(seat->display, &event);
        WindowRequest request = window_keys_take(keys, &event, input);
        if (request == WINDOW_FULL_SCREEN)
            window_toggle_full_screen(seat->display);
        seat->is_closed_by_user |= request == WINDOW_CLOSE;
    }
    input->down = window_keys_down(keys, input->bindings);
    return true;
}

static void wait_for_input(Seat *seat, int64_t time)
{
    (void)seat;
    SDL_WaitEventTimeout(NULL, (int)(time / MILLISECOND));
}

static void close_seat(Seat *seat)
{
    if (seat->display)
        seat->display->functions->close(seat->display);
    SDL_Quit();
    free(seat);
}

/* Left to itself, SDL would go on to a driver that shows nothing, or takes the console. */
static const char *drivers(void)
{
    return getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11";
}

Seat *window_module_entry(const SeatOptions *options)
{
    static const SeatFunctions FUNCTIONS = {
        .read = read_input, .wait_for_input = wait_for_input, .close = close_seat};
    SDL_SetHint("SDL_VIDEODRIVER", drivers());
    for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++)
        SDL_SetHint(HINTS[i][0], HINTS[i][1]);
    WindowSeat *opened = SDL_Init(SDL_INIT_VIDEO) == 0 ? malloc(sizeof *opened) : NULL;
    if (!opened) {
        snprintf(options->error, DISPLAY_ERROR_SIZE, "cannot open a window: %s", SDL_GetError());
        SDL_Quit();
        return NULL;
    }
    const kl_screen_def *def = options->def;
    Display *display = window_open(def->title ? def->title : "kinlamp", options->size,
                                   def->renderer.vga, options->error);
    *opened =
        (WindowSeat){{&FUNCTIONS, display, KL_SCREEN_WINDOW, .input_file = -1, .manager_file = -1},
                     {.sensitivity = options->sensitivity}};
    if (display)
        return &opened->seat;
    close_seat(&opened->seat);
    return NULL;
}
