/* What a key types, by the keymap that a Linux console has loaded. */
#pragma once

#include <stdbool.h>

#include "input/keys.h"

typedef struct Modifiers {
    bool shift, alt_graph, caps_lock;
} Modifiers;

/* Returns a character as in TickInput, or 0. `console` is the file of any virtual terminal. */
char keymap_type(int console, Key key, Modifiers modifiers);
