#include "input/bindings.h"

const Bindings default_bindings = {{
    [KEYCODE_W] = 1U << ACTION_FORWARD,       [KEYCODE_S] = 1U << ACTION_BACK,
    [KEYCODE_A] = 1U << ACTION_LEFT,          [KEYCODE_D] = 1U << ACTION_RIGHT,
    [KEYCODE_UP] = 1U << ACTION_FORWARD,      [KEYCODE_DOWN] = 1U << ACTION_BACK,
    [KEYCODE_LEFT] = 1U << ACTION_TURN_LEFT,  [KEYCODE_RIGHT] = 1U << ACTION_TURN_RIGHT,
    [KEYCODE_PAGE_UP] = 1U << ACTION_LOOK_UP, [KEYCODE_PAGE_DOWN] = 1U << ACTION_LOOK_DOWN,
    [KEYCODE_SPACE] = 1U << ACTION_JUMP,      [KEYCODE_C] = 1U << ACTION_SINK,
    [KEYCODE_LEFT_SHIFT] = 1U << ACTION_RUN,  [KEYCODE_RIGHT_SHIFT] = 1U << ACTION_RUN,
    [KEYCODE_E] = 1U << ACTION_USE,           [KEYCODE_V] = 1U << ACTION_FLY,
    [KEYCODE_P] = 1U << ACTION_PAUSE,         [KEYCODE_PAUSE] = 1U << ACTION_PAUSE,
    [KEYCODE_F12] = 1U << ACTION_PICTURE,     [KEYCODE_ESCAPE] = 1U << ACTION_ESCAPE,
    [KEYCODE_MINUS] = 1U << ACTION_DARKER,    [KEYCODE_EQUAL] = 1U << ACTION_BRIGHTER,
}};

ActionSet bindings_find(const Bindings *bindings, uint32_t key)
{
    return key < KEYCODE_LIMIT ? bindings->of_key[key] : 0;
}
