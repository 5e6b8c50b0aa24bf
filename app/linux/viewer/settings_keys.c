/* The section [keys] of the settings file. */
#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/linux/viewer/settings.h"
#include "app/viewer/console.h"

enum { NAME_SIZE = 32 };

static const char *const BUTTONS[KEYCODE_LIMIT - KEYCODE_MOUSE_LEFT] = {
    "MOUSELEFT", "MOUSERIGHT", "MOUSEMIDDLE", "MOUSESIDE", "MOUSEEXTRA", "PADSOUTH",
    "PADEAST",   "PADC",       "PADNORTH",    "PADWEST",   "PADZ",       "PADL1",
    "PADR1",     "PADL2",      "PADR2",       "PADSELECT", "PADSTART",   "PADMODE",
    "PADL3",     "PADR3",      "PADUP",       "PADDOWN",   "PADLEFT",    "PADRIGHT"};

/* Keys have the kernel's names. Case and whatever divides words do not count. */
static Key find_key(const char *name)
{
    char squeezed[NAME_SIZE] = "", kernel_name[NAME_SIZE + 4];
    for (size_t length = 0; *name && length < NAME_SIZE - 1; name++)
        if (!strchr("-_ ", *name))
            squeezed[length++] = (char)toupper((unsigned char)*name);
    for (Key key = KEYCODE_MOUSE_LEFT; key < KEYCODE_LIMIT; key++)
        if (strcmp(squeezed, BUTTONS[key - KEYCODE_MOUSE_LEFT]) == 0)
            return key;
    snprintf(kernel_name, sizeof kernel_name, "KEY_%s",
             strcmp(squeezed, "ESCAPE") ? squeezed : "ESC");
    int code = libevdev_event_code_from_name(EV_KEY, kernel_name);
    return code > 0 && code < KEYCODE_MOUSE_LEFT ? (Key)code : KEYCODE_NONE;
}

static bool is_called(TextSpan word, const char *name)
{
    return word.length == strlen(name) && strncasecmp(word.start, name, word.length) == 0;
}

/* Reads names joined by +. */
static bool read_actions(TextSpan rest, ActionSet *actions)
{
    while (rest.length) {
        TextSpan word = text_trim(text_take_until(&rest, "+"));
        Action action = 0;
        while (action < ACTION_COUNT && !is_called(word, action_name(action)))
            action++;
        if (action == ACTION_COUNT)
            return is_called(word, "none");
        *actions |= action_bit(action);
    }
    return true;
}

/* Their arguments may name things in a level, so they are checked only when the key is pressed. */
static bool are_commands(TextSpan rest)
{
    while (rest.length) {
        TextSpan line = text_trim(text_take_until(&rest, ";")), word = text_take_word(&line);
        if (word.length && !console_has_command(word))
            return false;
    }
    return true;
}

const char *settings_bind(Bindings *bindings, const char *key_name, const char *value)
{
    Key key = find_key(key_name);
    if (!key)
        return "a key such as w, f5, minus, left-shift, mouse-left or pad-south";
    ActionSet actions = 0;
    bool has_actions = read_actions(text_span(value), &actions);
    if (!*value || (!has_actions && !are_commands(text_span(value))))
        return "an action such as forward, console commands, or none";
    free((char *)bindings->commands[key]);
    bindings->of_key[key] = has_actions ? actions : 0;
    bindings->commands[key] = has_actions ? NULL : strdup(value);
    return NULL;
}
