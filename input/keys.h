/* Keys by their place on the keyboard, named as a US layout labels them. The numbers are those of
 * Linux, which up to F12 are also the PC's scan codes. A key with no name here is still a Key. */
#pragma once

typedef enum Key {
    KEYCODE_NONE = 0,
    KEYCODE_ESCAPE = 1,
    KEYCODE_1 = 2,
    KEYCODE_MINUS = 12,
    KEYCODE_EQUAL = 13,
    KEYCODE_Q = 16,
    KEYCODE_W = 17,
    KEYCODE_E = 18,
    KEYCODE_P = 25,
    KEYCODE_A = 30,
    KEYCODE_S = 31,
    KEYCODE_D = 32,
    KEYCODE_F = 33,
    KEYCODE_L = 38,
    KEYCODE_GRAVE = 41,
    KEYCODE_LEFT_SHIFT = 42,
    KEYCODE_BACKSLASH = 43,
    KEYCODE_C = 46,
    KEYCODE_V = 47,
    KEYCODE_RIGHT_SHIFT = 54,
    KEYCODE_SPACE = 57,
    KEYCODE_F12 = 88,
    KEYCODE_UP = 103,
    KEYCODE_PAGE_UP = 104,
    KEYCODE_LEFT = 105,
    KEYCODE_RIGHT = 106,
    KEYCODE_DOWN = 108,
    KEYCODE_PAGE_DOWN = 109,
    KEYCODE_PAUSE = 119,
    KEYCODE_LIMIT = 128
} Key;
