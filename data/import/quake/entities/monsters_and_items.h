/* Monsters and items are not there, but what they would set off still happens: a monster falls when
 * its place comes into sight, and an item is taken by walking over its place. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

void quake_add_monster_triggers(TargetGraph *graph, const SpawnedEntity *spawned);
void quake_add_item_triggers(TargetGraph *graph, const SpawnedEntity *spawned);
