/* The inside of a Game, for the console's commands. */
#pragma once

#include "app/play/beams.h"
#include "app/play/doors.h"
#include "app/play/game.h"
#include "app/play/hud.h"

typedef enum Layer { LAYER_MOVERS, LAYER_OBJECTS, LAYER_FLARES, LAYER_HUD, LAYER_COUNT } Layer;

struct Game {
    const Level *level;
    Lamps *lamps;
    Dimmers dimmers;
    Beams beams;
    Air air;
    uint32_t ticks; /* of the simulation */
    Doors doors;
    Course course;
    Player player;
    Pose pose_before; /* the last tick */
    Hud hud;
    ViewMode mode;
    int32_t brightness;
    bool shown[LAYER_COUNT];
    bool paused, over;
};

/* As game_tick(), but time runs even if the game is paused. */
void game_force_tick(Game *game, const Controls *controls);
