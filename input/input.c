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
    return controls;
}
