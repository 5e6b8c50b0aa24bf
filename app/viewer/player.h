/* The player: turns the controls into looking, walking, jumping, swimming, climbing and flying. */
#pragma once

#include "data/world/collision/slide.h"
#include "input/actions.h"

typedef struct Player {
    Motion motion;
    Fixed16 yaw, pitch;
    Fixed16 eye_lag; /* how far the eye is above its place, as it catches up after a step */
    int32_t carrier; /* the mover underfoot, or THE_WORLD */
    bool flying;
    bool swimming;  /* in liquid up to the waist */
    bool on_ladder; /* for the next tick only */
    bool flung;     /* in the air, at a speed that steering does not take away */
    bool wedged;    /* held up between steep slopes, and so able to jump */
    bool entombed;  /* in a wall with no room near, and so able to fly through it */
    bool returned;  /* has been put back at the start, and has not stood on anything since */
} Player;

/* At rest, with the eye exactly at `pose`. */
void player_place(Player *player, Pose pose);

/* Returns false if the player has fallen off the level or is deep in rock, and has been put back at
 * the start. */
bool player_tick(Player *player, const TraceContext *trace, const Controls *controls);

/* Finds what is underfoot. Returns false if the body is inside a solid. */
bool player_take_footing(Player *player, const TraceContext *trace);

/* Throws a player who is not flying. `velocity` is in units a second. */
void player_fling(Player *player, Vector velocity);

/* What the eye sees from. It is within LEVEL_EXTENT. */
Pose player_pose(const Player *player);

/* The Fixed30 direction in which the player looks. */
Vector player_gaze(const Player *player);
