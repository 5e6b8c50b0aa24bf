/* Which key asks for which action. */
#pragma once

#include "input/actions.h"
#include "input/keys.h"

typedef struct Bindings {
    ActionSet of_key[KEYCODE_LIMIT];
    const char *commands[KEYCODE_LIMIT]; /* console commands, or NULL */
} Bindings;

extern const Bindings default_bindings;

/* `key` may be any number. */
ActionSet bindings_find(const Bindings *bindings, uint32_t key);
