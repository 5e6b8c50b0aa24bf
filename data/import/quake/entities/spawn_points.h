/* Positions that Quake's point entities give: the player's start, and the origins of the leak
 * test. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* Adds a point entity's origin to the scene's `flood_origins`. */
void quake_add_flood_origin(Scene *scene, const Entity *entity);

/* The eye's position and yaw when the player is put at the entity `place`. */
Point quake_eye_at(const Entity *place, double *yaw);

/* Sets the title, the gravity and the start, once the scene has its brushes. `entities` starts with
 * the worldspawn. */
bool quake_set_start(Scene *scene, const Entity *entities, Report *report);
