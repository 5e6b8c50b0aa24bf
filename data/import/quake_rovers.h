/* light_moving: a lamp that follows the chain of path_corner entities at its `target`. */
#pragma once

#include "data/import/entity.h"
#include "data/import/scene.h"

/* `lamp` is what the entity's other keys say. `entities` is an stb_ds array. */
void quake_add_rover(Scene *scene, SceneLamp lamp, const Entity *entity, const Entity *entities,
                     Report *report);
