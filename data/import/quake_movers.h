/* What Quake's game makes of a brush entity. */
#pragma once

#include "data/import/entity.h"
#include "data/import/scene.h"

/* Whether it is there to be seen at the start of a game for one player, at normal skill. */
bool quake_mover_appears(const Entity *entity);

/* The mover that `entity`, one of `entities`, becomes if its brushes fill `bounds` in the editor.
 * `shift` takes them from there to where they start. */
SceneMover quake_mover(const Entity *entity, const Entity *entities, const Bounds *bounds,
                       Point *shift);
