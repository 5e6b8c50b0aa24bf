/* The inside of a Game, for the files of this folder. */
#pragma once

#include "app/viewer/beams.h"
#include "app/viewer/doors.h"
#include "app/viewer/game.h"
#include "app/viewer/hud/hud.h"
#include "app/viewer/sun.h"
#include "app/viewer/tour/tour.h"
#include "app/viewer/triggers.h"

typedef enum Layer {
    LAYER_MOVERS,
    LAYER_OBJECTS,
    LAYER_FLARES,
    LAYER_HUD,
    LAYER_STATS,
    LAYER_READOUT,
    LAYER_COUNT
} Layer;

struct Game {
    const Level *level;
    Lightmaps *lamps;
    Dimmers dimmers;
    Sun sun;
    Beams beams;
    Air air;
    uint32_t ticks; /* of the simulation */
    Doors doors;
    Triggers triggers;
    TraceContext trace;
    Player player;
    Pose pose_before; /* the last tick */
    Hud hud;
    ViewMode mode;
    int32_t brightness;
    bool shown[LAYER_COUNT];
    uint32_t frame_microseconds; /* smoothed */
    Tour *tour;
    Game *checkpoint;
    Recorder *recorder;
    Replay *replay;
    int32_t next_level;
    bool paused, over;
};

/* What the eye sees from, after the last tick. */
Pose game_pose(const Game *game);

/* A tick for the player, whatever page is open. If it is `forced`, time runs even in a pause. */
void game_advance(Game *game, const Controls *controls, bool forced);

/* Ends the game, to go on in the level list's level of that name. Returns false if there is none.
 */
bool game_go_to_level(Game *game, Span name);
