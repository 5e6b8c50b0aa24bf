/* A copy of a viewer's world and presentation. A tour goes back to one at each lap, and a walk goes
 * through one into a newer bake of its level. */
#pragma once

#include "app/viewer/state.h"

/* Replaces the viewer's own checkpoint. */
void checkpoint_save(Viewer *viewer);

/* If it keeps the bodies, it keeps the banner and what has been typed into the console too. */
void checkpoint_restore(Viewer *viewer, const Checkpoint *checkpoint, kl_restore how);
