/* The settings file: $XDG_CONFIG_HOME/kinlamp/settings.ini. */
#pragma once

#include "data/math/fixed.h"
#include "input/feel.h"

typedef struct Settings {
    Bindings bindings; /* owns its commands */
    Feel feel;
    Fixed16 fov; /* 0 for the default */
    int32_t brightness;
    bool flickers;
    bool terminal_pixels;
} Settings;

Settings settings_defaults(void);

/* Changes what the user's file names, if there is one. Prints the first mistake and returns false.
 */
bool settings_load(Settings *settings);

void settings_free(Settings *settings);

/* For a line of the section [keys]. Returns NULL, or what it expects. */
const char *settings_bind(Bindings *bindings, const char *key_name, const char *value);
