#include "input/input.h"

static int32_t take_share(int32_t *counts, int32_t part, int32_t whole)
{
    int32_t share = part < whole ? (int32_t)((int64_t)*counts * part / whole) : *counts;
    *counts -= share;
    return share;
}

Controls input_take(Input *input, int32_t part, int32_t whole)
{
    Controls controls = {.held = input->down | input->pressed,
                         .pressed = input->pressed,
                         .mouse_x = take_share(&input->mouse_x, part, whole),
                         .mouse_y = take_share(&input->mouse_y, part, whole)};
    input->pressed = 0;
    int32_t count = input->typed_count < TYPED_LIMIT ? input->typed_count : TYPED_LIMIT;
    input->typed_count -= count;
    __builtin_memcpy(controls.typed, input->typed, count);
    __builtin_memmove(input->typed, input->typed + count, input->typed_count);
    return controls;
}

void input_type(Input *input, char character)
{
    if (input->typed_count < (int32_t)sizeof input->typed)
        input->typed[input->typed_count++] = character;
}
