/* Triggers that stand in for monsters and items, which are not spawned. A monster fires its targets
 * when its position comes into sight, and an item when the player walks over its position. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

void quake_add_monster_triggers(TargetGraph *graph, const SpawnedEntity *spawned);
void quake_add_item_triggers(TargetGraph *graph, const SpawnedEntity *spawned);
