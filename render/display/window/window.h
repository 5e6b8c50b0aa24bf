/* A desktop's window as a screen, through SDL, whose video must have been started. */
#pragma once

#include <SDL_events.h>

#include "render/display/display.h"

/* A `size` of 0 by 0 follows the window's own pixels, and any other is scaled to fit them.
 * `error` is as in a Display. */
Display *window_open(const char *title, PixelSize size, bool vga, char *error);

/* Call it for every event of SDL. */
void window_note_event(Display *display, const SDL_Event *event);

void window_toggle_full_screen(Display *display);
