/* The window is in a module that is loaded only when it is wanted, so that a program starts on a
 * machine with no SDL and no desktop. */
#pragma once

#include "app/linux/seat/seat.h"

bool window_module_has_desktop(void);

/* Returns NULL, or why there can be no window. It loads nothing. */
const char *window_module_check(void);

/* Loads the module, and calls its entry. On failure it writes the error and returns NULL. */
Seat *window_module_open(const SeatOptions *options);

/* All that the module exports. */
__attribute__((visibility("default"))) Seat *window_module_entry(const SeatOptions *options);
