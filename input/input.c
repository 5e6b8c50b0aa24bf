#include "input/input.h"

static int32_t take_share(int32_t *counts, int32_t part, int32_t whole)
{
    int32_t share = part < whole ? (int32_t)((int64_t)*counts * part / whole) : *counts;
    *counts -= share;
    return share;
}

void input_press(Input *input, Key key)
{
    input->pressed |= input->bindings->of_key[key];
    if (input->bindings->commands[key] && input->command_count < COMMAND_QUEUE_SIZE)
        input->commands[input->command_count++] = input->bindings->commands[key];
}

/* A stick that leans part of the way holds its key for that share of the ticks. The body's inertia
 * makes an even pace of it, and a tick's controls stay as simple as a keyboard's. */
static ActionSet take_stride(Input *input, int axis, Action negative, Action positive)
{
    int32_t lean = input->sticks.walk[axis];
    int32_t owed = input->strides[axis] + (lean < 0 ? -lean : lean);
    input->strides[axis] = owed % LEAN_FULL;
    return owed < LEAN_FULL ? 0 : action_bit(lean < 0 ? negative : positive);
}

Controls input_take(Input *input, int32_t part, int32_t whole)
{
    Controls controls = {.held = input->down | input->pressed,
                         .pressed = input->pressed,
                         .mouse_x = take_share(&input->mouse_x, part, whole),
                         .mouse_y = take_share(&input->mouse_y, part, whole)};
    controls.held |= take_stride(input, 0, ACTION_LEFT, ACTION_RIGHT) |
                     take_stride(input, 1, ACTION_FORWARD, ACTION_BACK);
    controls.mouse_x += input->sticks.look[0];
    controls.mouse_y += input->sticks.look[1];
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
