/* The viewer's side of the tour: it shows captions, starts each lap from a checkpoint, and stands
 * aside while someone is at the keys. */
#pragma once

#include "app/viewer/viewer.h"

/* Puts the player at the first stop. Every lap begins with the world as it is at the next tick. */
void touring_start(Viewer *viewer);

/* Leaves the player where the eye is. */
void touring_end(Viewer *viewer);

/* Stands aside if the input is in use. */
void touring_heed(Viewer *viewer, const kl_input *input);

/* Counts a tick of standing aside, and leads again after enough of them. */
void touring_wait(Viewer *viewer);

/* Moves the player for a tick, while the tour is leading. */
void touring_tick(Viewer *viewer);

/* Makes the viewer as it is now the beginning of every lap, unless there is one already. */
void touring_keep_checkpoint(Viewer *viewer);
