#include "input/terminal_keys.h"

enum {
    REPEAT_GAP = 110,  /* keyboards repeat at least this fast, and fingers do not */
    DELAY_GUESS = 500, /* desktops start repeating after 250 to 660 ms */
    DELAY_MOST = 800,
};

/* A first press of one of these is held until its repeats begin, so that walking has no hitch.
 * Other keys are held briefly, because aiming takes small steps. */
static const ActionSet WALKING =
    1U << ACTION_FORWARD | 1U << ACTION_BACK | 1U << ACTION_LEFT | 1U << ACTION_RIGHT;

static void hold(TerminalKeys *keys, ActionSet actions, int64_t until)
{
    for (int action = 0; action < ACTION_COUNT; action++)
        if (actions & action_bit(action))
            keys->held_until[action] = until;
}

/* A long gap followed by a short one is the keyboard starting to repeat. */
static bool note_repeat(TerminalKeys *keys, Key key, int64_t now)
{
    bool same_key = key == keys->last_key;
    int64_t gap = same_key ? now - keys->last_at : 0;
    bool repeats = same_key && gap < REPEAT_GAP;
    if (repeats && keys->last_gap > 2 * REPEAT_GAP && keys->last_gap < DELAY_MOST)
        keys->repeat_delay = keys->last_gap;
    keys->last_key = key;
    keys->last_at = now;
    keys->last_gap = gap;
    return repeats;
}

static void guess(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input)
{
    ActionSet actions = bindings_find(input->bindings, stroke.key);
    if (stroke.typed == TYPED_ENTER) /* the letters before it were a command, and not a walk */
        hold(keys, ~(ActionSet)0, now);
    if (!actions && !input->bindings->commands[stroke.key])
        return;
    ActionSet shift = bindings_find(input->bindings, KEYCODE_LEFT_SHIFT);
    ActionSet down = terminal_keys_down(keys, now);
    bool repeats = note_repeat(keys, stroke.key, now);
    if (actions ? actions & ~down : !repeats)
        input_press(input, stroke.key);

    int64_t soon = now + REPEAT_GAP;
    int64_t later = soon + (keys->repeat_delay ? keys->repeat_delay : DELAY_GUESS);
    if (actions & WALKING) {
        hold(keys, WALKING | shift, now);
        hold(keys, stroke.shifted ? actions | shift : actions, repeats ? soon : later);
        return;
    }
    hold(keys, stroke.shifted ? actions | shift : actions, soon);
    /* The jump key has silenced the walking key, which is surely still down. */
    if (actions & action_bit(ACTION_JUMP) && down & WALKING)
        hold(keys, down & (WALKING | shift), later);
}

void terminal_keys_strike(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input)
{
    if (stroke.typed)
        input_type(input, stroke.typed);
    if (!keys->has_releases) {
        guess(keys, stroke, now, input);
        return;
    }
    if (stroke.is_focus_lost)
        *keys = (TerminalKeys){.has_releases = true};
    if (stroke.kind == STROKE_PRESS)
        input_press(input, stroke.key);
    keys->of_key[stroke.key] =
        stroke.kind == STROKE_RELEASE ? 0 : bindings_find(input->bindings, stroke.key);
}

ActionSet terminal_keys_down(const TerminalKeys *keys, int64_t now)
{
    ActionSet down = 0;
    for (int action = 0; action < ACTION_COUNT; action++)
        if (now < keys->held_until[action])
            down |= action_bit(action);
    for (Key key = 0; key < KEYCODE_MOUSE_LEFT; key++)
        down |= keys->of_key[key];
    return down;
}
