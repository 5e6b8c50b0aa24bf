/* The interactive command: takes a screen and a keyboard, and keeps them from level to level. */
#pragma once

#include "app/linux/neighbours.h"
#include "app/linux/settings.h"

/* With --display auto and nothing to walk on, it writes a picture. */
Status walk_run(const Options *options, Neighbours *neighbours, const Settings *settings);
