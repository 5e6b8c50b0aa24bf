/* The names of keys and buttons, for key bindings. */
#pragma once

#include "input/keys.h"

/* Keys have the Linux kernel's names. Case does not count, nor do the hyphens, underscores and
 * spaces that divide words. Returns KEYCODE_NONE for any other name. */
Key key_find(const char *name);
