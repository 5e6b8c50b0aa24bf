/* The viewer's side of the tour: it shows captions, starts each lap from a checkpoint, and stands
 * aside while someone is at the keys. */
#pragma once

#include "app/viewer/viewer.h"

/* Puts the player at the first stop. Every lap begins with the world as it is at the next tick. */
void touring_start(Viewer *viewer);

/* Leaves the player where the eye is. */
void touring_end(Viewer *viewer);

/* Hands the player over to the keys, if `input` shows that someone is at them. */
void touring_heed(Viewer *viewer, const kl_input *input);

/* Counts an idle tick while the keys have the player, and resumes the tour after enough of them. */
void touring_wait(Viewer *viewer);

/* Moves the player for a tick, while the tour is leading. */
void touring_tick(Viewer *viewer);

/* Saves the checkpoint that every lap begins from, unless there is one already. */
void touring_keep_checkpoint(Viewer *viewer);
