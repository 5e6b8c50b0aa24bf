/* What a key types, by the keymap that a Linux console has loaded. */
#pragma once

#include <stdbool.h>

#include "input/keys.h"

typedef struct Modifiers {
    bool shift, alt_graph, caps_lock;
} Modifiers;

/* As in TickInput, or 0. `console` is any virtual terminal. */
char keymap_type(int console, Key key, Modifiers modifiers);
