/* The keyboard and mouse of a desktop's window, through SDL. A click captures the mouse, and Esc or
 * the loss of focus lets it go. */
#pragma once

#include <SDL_events.h>

#include "input/sensitivity.h"

/* Starts as all zero but for `sensitivity`. */
typedef struct WindowKeys {
    Sensitivity sensitivity;
    bool down[KEYCODE_LIMIT];
    bool has_mouse;
    int32_t remainder[2]; /* hundredths of a mouse count */
} WindowKeys;

/* What an event asks of the window, and not of the game. */
typedef enum WindowRequest { WINDOW_NO_REQUEST, WINDOW_FULL_SCREEN, WINDOW_CLOSE } WindowRequest;

WindowRequest window_keys_take(WindowKeys *keys, const SDL_Event *event, Input *input);

ActionSet window_keys_down(const WindowKeys *keys, const Bindings *bindings);
