/* The keys that do not move the player: pause, brightness, lamps, the sun and the HUD. */
#pragma once

#include "app/viewer/viewer.h"

void shortcuts_obey(Viewer *viewer, const kl_input *input);
