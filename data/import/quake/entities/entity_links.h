/* Follows the `target` keys that join entities into paths, or aim one at another. */
#pragma once

#include "data/import/quake/entities/entity.h"

/* Points each of an stb_ds array of entities at the first of them whose `targetname` is its
 * `target`. The array must not move afterwards. */
void entities_link(Entity *entities);

/* What a linked entity is aimed at, or NULL. */
const Entity *entity_target(const Entity *entity);

/* `first`, its target and so on, each once, as an stb_ds array. `loop_index` is set to the index of
 * the one that the last is aimed at, or to -1. */
const Entity **entity_chain(const Entity *first, int *loop_index);
