/* The section [keys] of the settings file. */
#include <stdlib.h>
#include <string.h>

#include "app/linux/viewer/settings.h"
#include "app/viewer/console.h"

static bool is_called(TextSpan word, const char *name)
{
    return word.length == strlen(name) && strncasecmp(word.start, name, word.length) == 0;
}

/* Reads the names of actions, joined by +. */
static bool read_actions(TextSpan rest, uint32_t *actions)
{
    while (rest.length) {
        TextSpan word = text_trim(text_take_until(&rest, "+"));
        int32_t action = 0;
        while (action < KL_ACTION_COUNT && !is_called(word, kl_action_name(action)))
            action++;
        if (action == KL_ACTION_COUNT)
            return is_called(word, "none");
        *actions |= 1U << action;
    }
    return true;
}

/* Checks only the names of commands. An argument may name something in a level, so it is checked
 * when the key is pressed. */
static bool are_commands(TextSpan rest)
{
    while (rest.length) {
        TextSpan line = text_trim(text_take_until(&rest, ";")), word = text_take_word(&line);
        if (word.length && !console_has_command(word))
            return false;
    }
    return true;
}

/* Adds one if the key has none yet. */
static kl_binding *find_binding(Settings *settings, int32_t key)
{
    for (int32_t i = 0; i < settings->screen.binding_count; i++)
        if (settings->bindings[i].key == key)
            return &settings->bindings[i];
    return &settings->bindings[settings->screen.binding_count++];
}

const char *settings_bind(Settings *settings, const char *key_name, const char *value)
{
    const int32_t key = kl_key_find(key_name);
    if (key == KL_NONE)
        return "a key such as w, f5, minus, left-shift, mouse-left or pad-south";
    uint32_t actions = 0;
    bool has_actions = read_actions(text_span(value), &actions);
    if (!*value || (!has_actions && !are_commands(text_span(value))))
        return "an action such as forward, console commands, or none";
    kl_binding *binding = find_binding(settings, key);
    free((char *)binding->text);
    *binding = (kl_binding){key, has_actions ? actions : 0, has_actions ? NULL : strdup(value)};
    return NULL;
}
