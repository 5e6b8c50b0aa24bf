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

void input_add_ambiguous_escape(Input *input)
{
    add_event(input, (KeyEvent){.key = KEYCODE_ESCAPE, .only_while_typing = true});
}

static Key queued_key(const Input *input, int32_t index)
{
    KeyEvent event = input->queue[index];
    return event.only_while_typing && !input->is_typing ? KEYCODE_NONE : event.key;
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

static void take_keys(Input *input, TickInput *controls)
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

/* A stick that is pushed part of the way holds its action for that share of the ticks. The body's
 * inertia makes an even pace of it, and a tick's input stays as simple as a keyboard's. */
static ActionSet take_stick_step(Input *input, int axis, Action negative, Action positive)
{
    int32_t deflection = input->sticks.walk[axis];
    int32_t owed = input->walk_remainder[axis] + (deflection < 0 ? -deflection : deflection);
    input->walk_remainder[axis] = owed % FULL_DEFLECTION;
    return owed < FULL_DEFLECTION ? 0 : action_bit(deflection < 0 ? negative : positive);
}

TickInput input_take(Input *input, int32_t part, int32_t whole)
{
    TickInput controls = {
        .mouse_x = take_share(&input->mouse_x, part, whole) + input->sticks.look[0],
        .mouse_y = take_share(&input->mouse_y, part, whole) + input->sticks.look[1]};
    take_keys(input, &controls);
    controls.held = input->down | controls.pressed |
                    take_stick_step(input, 0, ACTION_LEFT, ACTION_RIGHT) |
                    take_stick_step(input, 1, ACTION_FORWARD, ACTION_BACK);
    return controls;
}
