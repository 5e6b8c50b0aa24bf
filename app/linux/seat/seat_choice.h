/* Opens the kind of seat that a kl_screen_def asks for. KL_SCREEN_AUTO falls back from the console
 * to a window, and from that to the terminal. */
#pragma once

#include "app/linux/seat/seat.h"

enum { FALLBACK_SIZE = 2 * DISPLAY_ERROR_SIZE + 2 };

/* If KL_SCREEN_AUTO finds neither a console nor a window, `fallback` says why. If that says so
 * already, neither is tried again. With no terminal either, it returns NULL and an empty error. */
Seat *seat_choose(const kl_screen_def *def, Signals *signals, char error[DISPLAY_ERROR_SIZE],
                  char fallback[FALLBACK_SIZE]);
