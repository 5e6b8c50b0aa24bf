#include "app/linux/seat/seat_choice.h"

#include <stdio.h>
#include <string.h>

#include "app/linux/seat/window_module.h"

static Sensitivity sensitivity_of(const kl_screen_def *def)
{
    Sensitivity sensitivity = default_sensitivity;
    sensitivity.inverts_mouse = def->inverts_mouse;
    if (def->mouse_speed)
        sensitivity.mouse_speed = def->mouse_speed;
    if (def->stick_speed)
        sensitivity.stick_speed = def->stick_speed;
    if (def->dead_zone)
        sensitivity.dead_zone = def->dead_zone == KL_NONE ? 0 : def->dead_zone;
    return sensitivity;
}

/* If there is neither, the causes go into `fallback`, and the error is left empty. */
static Seat *open_console_or_window(const SeatOptions *options, char fallback[FALLBACK_SIZE])
{
    char console_error[DISPLAY_ERROR_SIZE];
    Seat *seat = seat_open_console(options);
    memcpy(console_error, options->error, sizeof console_error);
    *options->error = '\0';
    if (!seat && window_module_has_desktop())
        seat = window_module_open(options);
    if (!seat) {
        snprintf(fallback, FALLBACK_SIZE, "%s%s%s", options->error, *options->error ? "; " : "",
                 console_error);
        *options->error = '\0';
    }
    return seat;
}

Seat *seat_choose(const kl_screen_def *def, Signals *signals, char error[DISPLAY_ERROR_SIZE],
                  char fallback[FALLBACK_SIZE])
{
    const SeatOptions options = {
        def, {def->renderer.width, def->renderer.height}, sensitivity_of(def), signals, error};
    *error = '\0';
    if (def->kind == KL_SCREEN_KMS)
        return seat_open_console(&options);
    if (def->kind == KL_SCREEN_WINDOW)
        return window_module_open(&options);
    Seat *seat = def->kind == KL_SCREEN_AUTO && !*fallback
                     ? open_console_or_window(&options, fallback)
                     : NULL;
    if (seat)
        return seat;
    if (seat_has_terminal())
        return seat_open_terminal(&options);
    if (def->kind == KL_SCREEN_TERMINAL)
        snprintf(error, DISPLAY_ERROR_SIZE,
                 "drawing in the terminal needs standard input and output to be a terminal that "
                 "can draw; over ssh, add -t");
    return NULL;
}
