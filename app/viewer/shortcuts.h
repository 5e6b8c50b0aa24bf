/* The keys that do not move the player: pause, brightness, lamps, the sun, and what the HUD shows.
 */
#pragma once

#include "app/viewer/game.h"

void shortcuts_obey(Game *game, const Controls *controls);
