/* light_moving: a lamp that follows the chain of path_corner entities at its `target`. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* Adds a path lamp. `lamp` has been read from the linked entity's other keys. Returns the number of
 * corners in its path. */
int quake_add_path_lamp(Scene *scene, SceneLamp lamp, const Entity *entity, Report *report);
