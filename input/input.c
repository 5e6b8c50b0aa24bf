#include "input/input.h"

#include <stddef.h>

static int32_t take_share(int32_t *counts, int32_t part, int32_t whole)
{
    int32_t share = part < whole ? (int32_t)((int64_t)*counts * part / whole) : *counts;
    *counts -= share;
    return share;
}

_Static_assert(KEYCODE_LIMIT <= UINT8_MAX, "a KeyEvent holds any key");

static void add_event(Input *input, KeyEvent event)
{
    if (input->queued < KEY_QUEUE_SIZE)
        input->queue[input->queued++] = event;
}

void input_add_key(Input *input, Key pressed, char typed)
{
    if (pressed || typed)
        add_event(input, (KeyEvent){.key = (uint8_t)pressed, .typed = typed});
}

void input_add_doubtful_escape(Input *input)
{
    add_event(input, (KeyEvent){.key = KEYCODE_ESCAPE, .needs_page = true});
}

static Key queued_key(const Input *input, int32_t index)
{
    KeyEvent event = input->queue[index];
    return event.needs_page && !input->is_page_open ? KEYCODE_NONE : event.key;
}

void input_add_text(Input *input, char typed)
{
    if (input->queued && !input->queue[input->queued - 1].typed)
        input->queue[input->queued - 1].typed = typed;
    else
        input_add_key(input, KEYCODE_NONE, typed);
}

const char *input_take_commands(Input *input)
{
    const char *commands = input->queued ? input->bindings->commands[queued_key(input, 0)] : NULL;
    if (commands)
        input->queue[0].key = KEYCODE_NONE; /* its character is still to be typed */
    return commands;
}

static void take_keys(Input *input, Controls *controls)
{
    int32_t taken = 0, typed = 0;
    while (taken < input->queued && typed < TYPED_LIMIT && !controls->pressed) {
        Key key = queued_key(input, taken);
        ActionSet actions = input->bindings->of_key[key];
        if ((typed && actions) || (taken && input->bindings->commands[key]))
            break;
        controls->pressed = actions;
        if (input->queue[taken].typed)
            controls->typed[typed++] = input->queue[taken].typed;
        taken++;
    }
    input->queued -= taken;
    __builtin_memmove(input->queue, input->queue + taken, input->queued * sizeof *input->queue);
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
    Controls controls = {
        .mouse_x = take_share(&input->mouse_x, part, whole) + input->sticks.look[0],
        .mouse_y = take_share(&input->mouse_y, part, whole) + input->sticks.look[1]};
    take_keys(input, &controls);
    controls.held = input->down | controls.pressed |
                    take_stride(input, 0, ACTION_LEFT, ACTION_RIGHT) |
                    take_stride(input, 1, ACTION_FORWARD, ACTION_BACK);
    return controls;
}
