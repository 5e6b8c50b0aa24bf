#include "input/evdev/keymap.h"

#include <linux/kd.h>
#include <linux/keyboard.h>
#include <sys/ioctl.h>

#include "input/actions.h"

static unsigned look_up(int console, Key key, bool shift, bool alt_graph)
{
    struct kbentry entry = {.kb_table = shift << KG_SHIFT | alt_graph << KG_ALTGR, .kb_index = key};
    return key < KEYCODE_MOUSE_LEFT && ioctl(console, KDGKBENT, &entry) == 0 ? entry.kb_value
                                                                             : K_HOLE;
}

char keymap_type(int console, Key key, Modifiers modifiers)
{
    unsigned symbol = look_up(console, key, modifiers.shift, modifiers.alt_graph);
    if (KTYP(symbol) == KT_LETTER && modifiers.caps_lock)
        symbol = look_up(console, key, !modifiers.shift, modifiers.alt_graph);
    if (symbol == K_ENTER || symbol == K_PENTER)
        return TYPED_ENTER;
    if (symbol == K_UP || symbol == K_DOWN)
        return symbol == K_UP ? TYPED_UP : TYPED_DOWN;
    if (KTYP(symbol) == KT_PAD && KVAL(symbol) <= KVAL(K_PDOT))
        return "0123456789+-*/ ,."[KVAL(symbol)];
    unsigned character = KTYP(symbol) == KT_LATIN || KTYP(symbol) == KT_LETTER ? KVAL(symbol) : 0;
    if (character == '\b' || character == '\177')
        return TYPED_BACKSPACE;
    return character >= ' ' && character <= '~' ? (char)character : '\0';
}
