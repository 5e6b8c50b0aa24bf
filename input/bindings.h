/* Key bindings: which key asks for which actions. */
#pragma once

#include "input/actions.h"
#include "input/keys.h"

typedef struct Bindings {
    ActionSet of_key[KEYCODE_LIMIT];
    const char *commands[KEYCODE_LIMIT]; /* text for the program, such as commands, or NULL */
} Bindings;

extern const Bindings default_bindings;

/* A key's actions. `key` may be any number, and one that is no Key has none. */
ActionSet bindings_find(const Bindings *bindings, uint32_t key);
