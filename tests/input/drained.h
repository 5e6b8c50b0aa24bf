/* All that an Input has queued, as ticks would receive it. */
#pragma once

#include "input/input.h"

typedef struct Drained {
    ActionSet down, pressed;
    char typed[KEY_QUEUE_SIZE + 1];
} Drained;

static inline Drained drain(Input *input)
{
    Drained drained = {.down = input->down};
    for (char *next = drained.typed; input->queued;) {
        TickInput controls = input_take(input, 1, 1);
        drained.pressed |= controls.pressed;
        for (int i = 0; i < TYPED_LIMIT && controls.typed[i]; i++)
            *next++ = controls.typed[i];
    }
    return drained;
}
