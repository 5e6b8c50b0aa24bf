/* A checkpoint is a snapshot of a viewer's world, with its Presentation. A tour goes back to one at
 * each lap, and a walk is carried in one into a newer bake of its level. */
#pragma once

#include "app/viewer/state.h"

/* Replaces the viewer's own checkpoint. */
void checkpoint_save(Viewer *viewer);

/* With KL_RESTORE_KEEP_BODIES, the banner and the console's text stay as they are too. */
void checkpoint_restore(Viewer *viewer, const Checkpoint *checkpoint, kl_restore how);
