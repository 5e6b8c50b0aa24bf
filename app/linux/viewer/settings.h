/* The settings file: $XDG_CONFIG_HOME/kinlamp/settings.ini. */
#pragma once

#include "app/library/kinlamp.h"

typedef struct Settings {
    /* Has the mouse, the sticks, the terminal's pixels and the count of `bindings`. */
    kl_screen_def screen;
    kl_binding bindings[KL_KEY_LIMIT]; /* one for each key that is named; it owns their texts */
    kl_fixed fov;                      /* degrees, or 0 for the default */
    int32_t brightness;
    bool flickers;
} Settings;

Settings settings_defaults(void);

/* Changes what the user's file names, if there is one. On a mistake it prints the first, and
 * returns false. */
bool settings_load(Settings *settings);

void settings_free(Settings *settings);

/* Takes a line of the section [keys]. Returns NULL, or what it expects. */
const char *settings_bind(Settings *settings, const char *key_name, const char *value);
