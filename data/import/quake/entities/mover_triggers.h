/* The triggers that start Quake's doors, buttons, lifts and trains. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

/* Adds the triggers of every spawned entity that has a mover. */
void quake_add_mover_triggers(TargetGraph *graph, const SpawnedEntity *spawned_entities);
