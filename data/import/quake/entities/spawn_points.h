/* What a Quake level's entities say about the level as a whole. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* Notes where an entity without brushes stands. */
void quake_add_flood_origin(Scene *scene, const Entity *entity);

/* Where the eye is, and which way it looks, when the player is put at an entity. */
Point quake_eye_at(const Entity *place, double *yaw);

/* Sets the title and the start, once the scene has its brushes. `entities` starts with the world.
 */
bool quake_set_start(Scene *scene, const Entity *entities, Report *report);
