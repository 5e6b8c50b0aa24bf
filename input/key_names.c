#include "input/key_names.h"

#include <stdbool.h>

/* A name and a space for each Key in turn, from 1. The number 84 has no name. */
static const char NAMES[] =
    "esc 1 2 3 4 5 6 7 8 9 0 minus equal backspace tab q w e r t y u i o p leftbrace rightbrace "
    "enter leftctrl a s d f g h j k l semicolon apostrophe grave leftshift backslash z x c v b n m "
    "comma dot slash rightshift kpasterisk leftalt space capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 "
    "numlock scrolllock kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpdot  "
    "zenkakuhankaku 102nd f11 f12 ro katakana hiragana henkan katakanahiragana muhenkan kpjpcomma "
    "kpenter rightctrl kpslash sysrq rightalt linefeed home up pageup left right end down pagedown "
    "insert delete macro mute volumedown volumeup power kpequal kpplusminus pause scale kpcomma "
    "hangeul hanja yen leftmeta rightmeta compose "
    "mouseleft mouseright mousemiddle mouseside mouseextra padsouth padeast padc padnorth padwest "
    "padz padl1 padr1 padl2 padr2 padselect padstart padmode padl3 padr3 padup paddown padleft "
    "padright ";

/* `listed` is in lower case, and ends at a space. */
static bool is_same_name(const char *given, const char *listed)
{
    for (; *given; given++) {
        if (*given == '-' || *given == '_' || *given == ' ')
            continue;
        if ((*given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given) != *listed++)
            return false;
    }
    return *listed == ' ';
}

Key key_find(const char *name)
{
    if (is_same_name(name, "escape "))
        return KEYCODE_ESCAPE;
    Key key = KEYCODE_ESCAPE;
    for (const char *listed = NAMES; *listed; listed++, key++) {
        if (*listed != ' ' && is_same_name(name, listed))
            return key;
        while (*listed != ' ')
            listed++;
    }
    return KEYCODE_NONE;
}
