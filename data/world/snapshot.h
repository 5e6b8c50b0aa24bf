/* A snapshot: a copy of a World's state. It serves as a saved game, as a checkpoint to go back to,
 * and to carry a walk over into a newer bake of its level. */
#pragma once

#include "data/world/world.h"

/* Copies the state block, and adds its checksum. `snapshot` is aligned to 4 bytes, and has room for
 * WorldBlock.size. */
void snapshot_save(const World *world, void *snapshot);

/* Restores each part of the state that the level still defines as it did when it was saved: the
 * movers with the triggers, each lamp, the sun, the air and gravity. The other parts stay as they
 * are. With `keeps_bodies`, so do the bodies and the clock. `snapshot` is aligned to 4 bytes.
 * Returns NULL, or what is wrong, and then nothing has changed. */
const char *snapshot_restore(World *world, const void *snapshot, size_t size, bool keeps_bodies);
