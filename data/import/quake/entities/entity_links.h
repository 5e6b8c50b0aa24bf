/* Follows the `target` keys that join entities into paths, or aim one at another. */
#pragma once

#include "data/import/quake/entities/entity.h"

/* Sets each entity's `target` to the first entity whose `targetname` matches its `target` key.
 * `entities` is an stb_ds array, which must not move afterwards. */
void entities_link(Entity *entities);

/* The target of a linked entity, or NULL. This counts as reading its `target` key. */
const Entity *entity_target(const Entity *entity);

/* Returns `first`, its target and so on, each once, as an stb_ds array. `loop_index` gets the index
 * of the last one's target if the chain loops, and otherwise -1. */
const Entity **entity_chain(const Entity *first, int *loop_index);
