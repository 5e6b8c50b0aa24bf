/* Actions, and the usual first-person controls. */
#include "app/library/handles.h"
#include "data/math/angles.h"
#include "input/actions.h"
#include "input/key_names.h"

#define SAME_ACTION(name) (KL_ACTION_##name == 1 << ACTION_##name)
_Static_assert(SAME_ACTION(FORWARD) && SAME_ACTION(BACK) && SAME_ACTION(LEFT) &&
                   SAME_ACTION(RIGHT) && SAME_ACTION(TURN_LEFT) && SAME_ACTION(TURN_RIGHT) &&
                   SAME_ACTION(LOOK_UP) && SAME_ACTION(LOOK_DOWN) && SAME_ACTION(JUMP) &&
                   SAME_ACTION(SINK) && SAME_ACTION(RUN) && SAME_ACTION(USE) && SAME_ACTION(FLY) &&
                   SAME_ACTION(HAND_LAMP) && SAME_ACTION(SWITCH) && SAME_ACTION(EARLIER) &&
                   SAME_ACTION(LATER) && SAME_ACTION(CONSOLE) && SAME_ACTION(HELP) &&
                   SAME_ACTION(LEVELS) && SAME_ACTION(STATS) && SAME_ACTION(READOUT) &&
                   SAME_ACTION(PAUSE) && SAME_ACTION(PICTURE) && SAME_ACTION(DARKER) &&
                   SAME_ACTION(BRIGHTER) && SAME_ACTION(ESCAPE) &&
                   KL_ACTION_COUNT - ACTION_COUNT == 0,
               "an action keeps its bit");
_Static_assert(KL_TYPED_BACKSPACE - TYPED_BACKSPACE == 0 && KL_TYPED_ENTER - TYPED_ENTER == 0 &&
                   KL_TYPED_DOWN - TYPED_DOWN == 0 && KL_TYPED_UP - TYPED_UP == 0 &&
                   KL_TYPED_LIMIT - TYPED_LIMIT == 0,
               "a typed key keeps its code");

#define RUN_SPEED FIXED16(320) /* units a second */

/* The keys' rates of turn: degrees a second, which EACH_TICK() makes degrees a tick. */
#define TURN_SPEED EACH_TICK(140)
#define RUNNING_TURN_SPEED EACH_TICK(210)
#define LOOK_SPEED EACH_TICK(100)

#define DEGREES_A_MOUSE_COUNT (FIXED16_ONE / 16)

const char *kl_action_name(int32_t number)
{
    return (uint32_t)number < ACTION_COUNT ? action_name((Action)number) : NULL;
}

int32_t kl_key_find(const char *name)
{
    _Static_assert(KL_KEY_LIMIT - KEYCODE_LIMIT == 0, "the header has the number of keys");
    const Key key = name ? key_find(name) : KEYCODE_NONE;
    return key ? (int32_t)key : KL_NONE;
}

kl_vector kl_direction(kl_fixed yaw, kl_fixed pitch)
{
    return vector_to_kl(angle_direction(yaw, pitch));
}

/* An axis from two opposite actions: 1 or -1 if one is held, and 0 for both or neither. */
static int32_t axis_of(const kl_input *input, uint32_t positive, uint32_t negative)
{
    return ((input->held & positive) != 0) - ((input->held & negative) != 0);
}

static Fixed16 mouse_degrees(int32_t counts)
{
    const int32_t half_turn = FIXED16(180) / DEGREES_A_MOUSE_COUNT;
    return int_clamp(counts, -half_turn, half_turn) * DEGREES_A_MOUSE_COUNT;
}

kl_move kl_move_from_input(const kl_input *input)
{
    static const uint32_t BUTTONS[][2] = {
        {KL_ACTION_FORWARD, KL_MOVE_FORWARD}, {KL_ACTION_BACK, KL_MOVE_BACK},
        {KL_ACTION_LEFT, KL_MOVE_LEFT},       {KL_ACTION_RIGHT, KL_MOVE_RIGHT},
        {KL_ACTION_JUMP, KL_MOVE_JUMP},       {KL_ACTION_SINK, KL_MOVE_SINK}};
    if (!input)
        return (kl_move){0};
    const bool runs = input->held & KL_ACTION_RUN;
    kl_move move = {.buttons = input->pressed & KL_ACTION_USE ? KL_MOVE_USE : 0,
                    .speed = runs ? RUN_SPEED : FIXED16(WALK_SPEED),
                    .turn = axis_of(input, KL_ACTION_TURN_LEFT, KL_ACTION_TURN_RIGHT) *
                                (runs ? RUNNING_TURN_SPEED : TURN_SPEED) -
                            mouse_degrees(input->mouse_x),
                    .tilt = axis_of(input, KL_ACTION_LOOK_UP, KL_ACTION_LOOK_DOWN) * LOOK_SPEED -
                            mouse_degrees(input->mouse_y)};
    for (size_t i = 0; i < sizeof BUTTONS / sizeof *BUTTONS; i++)
        move.buttons |= input->held & BUTTONS[i][0] ? BUTTONS[i][1] : 0;
    return move;
}
