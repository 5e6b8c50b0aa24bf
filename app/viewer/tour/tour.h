/* Walks a level unattended, lap after lap, and stands aside while someone is at the keys. */
#pragma once

#include "app/viewer/game.h"
#include "app/viewer/tour/guide.h"
#include "app/viewer/tour/scout.h"
#include "app/viewer/tour/steady.h"

typedef enum TourState { TOUR_OFF, TOUR_LEADING, TOUR_ASIDE } TourState;

typedef struct Tour {
    TourState state;
    uint32_t stop; /* that it is going to, or waiting at */
    uint16_t lap;
    bool has_arrived;
    int32_t ticks_to_wait; /* at the stop, or aside */
    bool has_checkpoint;
    Guide guide;
    Steady steady;
    Scout scout;
} Tour;

/* Puts the player at the first stop. Every lap begins with the game as it is at the next tick. */
void tour_start(Game *game);

/* Leaves the player where the eye is. */
void tour_end(Game *game);

/* Makes the game as it is now the beginning of every lap, unless there is one already. */
void tour_keep_checkpoint(Game *game);

/* For a game that has kept its checkpoint. */
void tour_take_over(Game *game, const Tour *old);

/* Stands aside if the controls are in use. */
void tour_heed(Game *game, const Controls *controls);

/* Counts a tick of standing aside, and takes over again after enough of them. */
void tour_bide(Game *game);

/* Takes the place of player_tick() while the tour is leading. Returns false if the eye has jumped.
 */
bool tour_tick(Game *game);
