/* Copies a Quake level's entities into the scene, for programs to read. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* `entities` is an stb_ds array. This does not count as reading their keys, so a key that nothing
 * else reads still gets its warning. */
void quake_store_entities(Scene *scene, const Entity *entities);
