#include "input/bindings.h"

const Bindings default_bindings = {
    .of_key[KEYCODE_W] = 1U << ACTION_FORWARD,
    .of_key[KEYCODE_S] = 1U << ACTION_BACK,
    .of_key[KEYCODE_A] = 1U << ACTION_LEFT,
    .of_key[KEYCODE_D] = 1U << ACTION_RIGHT,
    .of_key[KEYCODE_UP] = 1U << ACTION_FORWARD,
    .of_key[KEYCODE_DOWN] = 1U << ACTION_BACK,
    .of_key[KEYCODE_LEFT] = 1U << ACTION_TURN_LEFT,
    .of_key[KEYCODE_RIGHT] = 1U << ACTION_TURN_RIGHT,
    .of_key[KEYCODE_PAGE_UP] = 1U << ACTION_LOOK_UP,
    .of_key[KEYCODE_PAGE_DOWN] = 1U << ACTION_LOOK_DOWN,
    .of_key[KEYCODE_SPACE] = 1U << ACTION_JUMP,
    .of_key[KEYCODE_C] = 1U << ACTION_SINK,
    .of_key[KEYCODE_LEFT_SHIFT] = 1U << ACTION_RUN,
    .of_key[KEYCODE_RIGHT_SHIFT] = 1U << ACTION_RUN,
    .of_key[KEYCODE_E] = 1U << ACTION_USE,
    .of_key[KEYCODE_V] = 1U << ACTION_FLY,
    .of_key[KEYCODE_F] = 1U << ACTION_HAND_LAMP,
    .of_key[KEYCODE_L] = 1U << ACTION_SWITCH,
    .of_key[KEYCODE_GRAVE] = 1U << ACTION_CONSOLE,
    .of_key[KEYCODE_P] = 1U << ACTION_PAUSE,
    .of_key[KEYCODE_PAUSE] = 1U << ACTION_PAUSE,
    .of_key[KEYCODE_F1] = 1U << ACTION_HELP,
    .of_key[KEYCODE_F2] = 1U << ACTION_LEVELS,
    .of_key[KEYCODE_F3] = 1U << ACTION_STATS,
    .of_key[KEYCODE_F12] = 1U << ACTION_PICTURE,
    .of_key[KEYCODE_ESCAPE] = 1U << ACTION_ESCAPE,
    .of_key[KEYCODE_MINUS] = 1U << ACTION_DARKER,
    .of_key[KEYCODE_EQUAL] = 1U << ACTION_BRIGHTER,
    .of_key[KEYCODE_LEFT_BRACKET] = 1U << ACTION_EARLIER,
    .of_key[KEYCODE_RIGHT_BRACKET] = 1U << ACTION_LATER,

    .of_key[KEYCODE_MOUSE_LEFT] = 1U << ACTION_USE,
    .of_key[KEYCODE_MOUSE_RIGHT] = 1U << ACTION_JUMP,
    .of_key[KEYCODE_PAD_UP] = 1U << ACTION_FORWARD,
    .of_key[KEYCODE_PAD_DOWN] = 1U << ACTION_BACK,
    .of_key[KEYCODE_PAD_LEFT] = 1U << ACTION_TURN_LEFT,
    .of_key[KEYCODE_PAD_RIGHT] = 1U << ACTION_TURN_RIGHT,
    .of_key[KEYCODE_PAD_SOUTH] = 1U << ACTION_JUMP,
    .of_key[KEYCODE_PAD_EAST] = 1U << ACTION_SINK,
    .of_key[KEYCODE_PAD_WEST] = 1U << ACTION_USE,
    .of_key[KEYCODE_PAD_NORTH] = 1U << ACTION_FLY,
    .of_key[KEYCODE_PAD_L1] = 1U << ACTION_RUN,
    .of_key[KEYCODE_PAD_R1] = 1U << ACTION_USE,
    .of_key[KEYCODE_PAD_START] = 1U << ACTION_PAUSE,
    .of_key[KEYCODE_PAD_SELECT] = 1U << ACTION_ESCAPE,
};

ActionSet bindings_find(const Bindings *bindings, uint32_t key)
{
    return key < KEYCODE_LIMIT ? bindings->of_key[key] : 0;
}
