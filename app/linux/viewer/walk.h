/* The interactive command: takes a screen and a keyboard, and keeps them from level to level. */
#pragma once

#include "app/linux/levels/catalogue.h"
#include "app/linux/viewer/settings.h"

/* With --display auto and nothing to walk on, it writes a picture. */
Status walk_run(const Options *options, Catalogue *catalogue, const Settings *settings);
