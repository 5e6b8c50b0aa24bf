#include "input/terminal/terminal_keys.h"

/* Milliseconds. */
enum {
    BURST_GAP = 10,    /* strokes this close were pasted, scripted, or held up on their way */
    REPEAT_GAP = 110,  /* keyboards repeat at least this fast; a stroke is held for this long */
    DELAY_MOST = 1100, /* keyboards start to repeat within a second */
    JUMP_CARRY = 600,  /* a walk goes on for this long after a jump */
};

static const ActionSet WALKING =
    1U << ACTION_FORWARD | 1U << ACTION_BACK | 1U << ACTION_LEFT | 1U << ACTION_RIGHT;

/* `gap` is the time since the last stroke of the same key. The first auto-repeat looks just like a
 * second press, and counts as one. */
static bool is_auto_repeat(RepeatState *repeat_state, int64_t gap)
{
    if (gap >= DELAY_MOST)
        *repeat_state = REPEAT_NONE;
    else if (gap >= REPEAT_GAP && *repeat_state == REPEAT_NONE)
        *repeat_state = REPEAT_DELAYED;
    else if (gap >= BURST_GAP && gap < REPEAT_GAP && *repeat_state == REPEAT_DELAYED)
        *repeat_state = REPEAT_STEADY;
    return *repeat_state == REPEAT_STEADY && gap < REPEAT_GAP;
}

/* Holds the actions for one REPEAT_GAP. With `adds_up`, that time follows any that is still
 * running. */
static void hold_for_a_step(TerminalKeys *keys, ActionSet actions, int64_t now, bool adds_up)
{
    for (int action = 0; action < ACTION_COUNT; action++) {
        int64_t *until = &keys->held_until[action];
        if (actions & action_bit(action))
            *until = (adds_up && *until > now ? *until : now) + REPEAT_GAP;
    }
}

static void guess_holds(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input)
{
    if (stroke.typed == TYPED_ENTER) /* the letters before it were a command, and not a walk */
        *keys = (TerminalKeys){.last_key = keys->last_key, keys->last_at, keys->repeat_state};
    int64_t gap = stroke.key == keys->last_key ? now - keys->last_at : DELAY_MOST;
    bool repeats = is_auto_repeat(&keys->repeat_state, gap);
    keys->last_key = stroke.key;
    keys->last_at = now;
    input_add_key(input, repeats ? KEYCODE_NONE : stroke.key, stroke.typed);

    ActionSet actions = bindings_find(input->bindings, stroke.key);
    ActionSet shift = bindings_find(input->bindings, KEYCODE_LEFT_SHIFT);
    ActionSet down = terminal_keys_down(keys, now);
    if (actions & WALKING) {
        keys->carried = 0;
    } else if (actions & action_bit(ACTION_JUMP) && down & WALKING) {
        /* The jump key has silenced the walking key, which is surely still down. */
        keys->carried = down & (WALKING | shift);
        keys->carried_until = now + JUMP_CARRY;
    }
    hold_for_a_step(keys, actions && stroke.shifted ? actions | shift : actions, now,
                    !repeats && gap < BURST_GAP);
}

static void follow_releases(TerminalKeys *keys, Keystroke stroke, Input *input)
{
    input_add_key(input, stroke.kind == STROKE_PRESS ? stroke.key : KEYCODE_NONE, stroke.typed);
    keys->of_key[stroke.key] =
        stroke.kind == STROKE_RELEASE ? 0 : bindings_find(input->bindings, stroke.key);
}

void terminal_keys_take(TerminalKeys *keys, Keystroke stroke, int64_t now, Input *input)
{
    if (stroke.may_have_alt)
        input_add_ambiguous_escape(input);
    else if (stroke.follows_escape)
        guess_holds(keys, (Keystroke){.key = KEYCODE_ESCAPE}, now, input);
    if (stroke.is_focus_lost && keys->has_releases)
        *keys = (TerminalKeys){.has_releases = true};
    if (keys->has_releases)
        follow_releases(keys, stroke, input);
    else if (stroke.key)
        guess_holds(keys, stroke, now, input);
}

ActionSet terminal_keys_down(const TerminalKeys *keys, int64_t now)
{
    ActionSet down = now < keys->carried_until ? keys->carried : 0;
    for (int action = 0; action < ACTION_COUNT; action++)
        if (now < keys->held_until[action])
            down |= action_bit(action);
    for (Key key = 0; key < KEYCODE_MOUSE_LEFT; key++)
        down |= keys->of_key[key];
    return down;
}
