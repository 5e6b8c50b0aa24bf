#include "input/window/window_keys.h"

#include <linux/input-event-codes.h>
#include <string.h>

/* The Key for each SDL scancode. SDL numbers them as USB does, so each line fills consecutive
 * entries from the one that it names. */
/* clang-format off */
static const uint8_t KEY_AT[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_A] = KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K,
    KEY_L, KEY_M, KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X,
    KEY_Y, KEY_Z,
    [SDL_SCANCODE_1] = KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    [SDL_SCANCODE_RETURN] = KEY_ENTER, KEY_ESC, KEY_BACKSPACE, KEY_TAB, KEY_SPACE,
    [SDL_SCANCODE_MINUS] = KEY_MINUS, KEY_EQUAL, KEY_LEFTBRACE, KEY_RIGHTBRACE, KEY_BACKSLASH,
    [SDL_SCANCODE_SEMICOLON] = KEY_SEMICOLON, KEY_APOSTROPHE, KEY_GRAVE, KEY_COMMA, KEY_DOT,
    KEY_SLASH, KEY_CAPSLOCK,
    [SDL_SCANCODE_F1] = KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9,
    KEY_F10, KEY_F11, KEY_F12,
    [SDL_SCANCODE_PRINTSCREEN] = KEY_SYSRQ, KEY_SCROLLLOCK, KEY_PAUSE, KEY_INSERT, KEY_HOME,
    KEY_PAGEUP, KEY_DELETE, KEY_END, KEY_PAGEDOWN,
    [SDL_SCANCODE_RIGHT] = KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
    [SDL_SCANCODE_NUMLOCKCLEAR] = KEY_NUMLOCK, KEY_KPSLASH, KEY_KPASTERISK, KEY_KPMINUS, KEY_KPPLUS,
    KEY_KPENTER,
    [SDL_SCANCODE_KP_1] = KEY_KP1, KEY_KP2, KEY_KP3, KEY_KP4, KEY_KP5, KEY_KP6, KEY_KP7, KEY_KP8,
    KEY_KP9, KEY_KP0, KEY_KPDOT,
    [SDL_SCANCODE_NONUSBACKSLASH] = KEY_102ND, KEY_COMPOSE,
    [SDL_SCANCODE_LCTRL] = KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_LEFTALT, KEY_LEFTMETA, KEY_RIGHTCTRL,
    KEY_RIGHTSHIFT, KEY_RIGHTALT, KEY_RIGHTMETA,
};
/* clang-format on */

static void capture_mouse(WindowKeys *keys, bool captured)
{
    keys->has_mouse = SDL_SetRelativeMouseMode(captured) == 0 && captured;
}

static void set_key(WindowKeys *keys, Key key, bool is_down, Input *input)
{
    keys->down[key] = is_down;
    if (is_down)
        input_add_key(input, key, '\0');
}

/* Printable characters come as text, in events of their own. */
static char typed_by(SDL_Keycode symbol)
{
    return symbol == SDLK_RETURN || symbol == SDLK_KP_ENTER ? TYPED_ENTER
           : symbol == SDLK_BACKSPACE                       ? TYPED_BACKSPACE
           : symbol == SDLK_UP                              ? TYPED_UP
           : symbol == SDLK_DOWN                            ? TYPED_DOWN
                                                            : '\0';
}

static WindowRequest press_key(WindowKeys *keys, const SDL_KeyboardEvent *event, Input *input)
{
    const SDL_Keysym *key = &event->keysym;
    if (key->sym == SDLK_F11 || (key->sym == SDLK_RETURN && key->mod & KMOD_ALT))
        return event->repeat ? WINDOW_NO_REQUEST : WINDOW_FULL_SCREEN;
    if (event->repeat) {
        input_add_key(input, KEYCODE_NONE, typed_by(key->sym));
    } else if (key->sym == SDLK_c && key->mod & KMOD_CTRL) {
        return WINDOW_CLOSE;
    } else if (key->sym == SDLK_ESCAPE && keys->has_mouse) {
        capture_mouse(keys, false);
    } else {
        keys->down[KEY_AT[key->scancode]] = true;
        input_add_key(input, KEY_AT[key->scancode], typed_by(key->sym));
    }
    return WINDOW_NO_REQUEST;
}

static void take_button(WindowKeys *keys, const SDL_MouseButtonEvent *event, Input *input)
{
    static const Key BUTTONS[] = {[SDL_BUTTON_LEFT] = KEYCODE_MOUSE_LEFT,
                                  [SDL_BUTTON_RIGHT] = KEYCODE_MOUSE_RIGHT,
                                  [SDL_BUTTON_MIDDLE] = KEYCODE_MOUSE_RIGHT + 1,
                                  [SDL_BUTTON_X1] = KEYCODE_MOUSE_RIGHT + 2,
                                  [SDL_BUTTON_X2] = KEYCODE_MOUSE_RIGHT + 3};
    bool is_down = event->state == SDL_PRESSED;
    if (is_down && !keys->has_mouse)
        capture_mouse(keys, true);
    else if (event->button <= SDL_BUTTON_X2)
        set_key(keys, BUTTONS[event->button], is_down, input);
}

static void take_text(const char *text, Input *input)
{
    for (; *text; text++)
        if (*text >= ' ' && *text <= '~')
            input_add_text(input, *text);
}

WindowRequest window_keys_take(WindowKeys *keys, const SDL_Event *event, Input *input)
{
    switch (event->type) {
    case SDL_QUIT:
        return WINDOW_CLOSE;
    case SDL_KEYDOWN:
        return press_key(keys, &event->key, input);
    case SDL_KEYUP:
        set_key(keys, KEY_AT[event->key.keysym.scancode], false, input);
        break;
    case SDL_TEXTINPUT:
        take_text(event->text.text, input);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(keys, &event->button, input);
        break;
    case SDL_MOUSEMOTION:
        if (keys->has_mouse) {
            sensitivity_move_mouse(&keys->sensitivity, 0, event->motion.xrel, keys->remainder,
                                   input);
            sensitivity_move_mouse(&keys->sensitivity, 1, event->motion.yrel, keys->remainder,
                                   input);
        }
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            memset(keys->down, 0, sizeof keys->down);
            capture_mouse(keys, false);
        }
        break;
    }
    return WINDOW_NO_REQUEST;
}

ActionSet window_keys_down(const WindowKeys *keys, const Bindings *bindings)
{
    ActionSet down = 0;
    for (Key key = 0; key < KEYCODE_LIMIT; key++)
        down |= keys->down[key] ? bindings->of_key[key] : 0;
    return down;
}
