/* The triggers that set Quake's doors, buttons, lifts and trains going. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

/* Wires every actor that has a mover. */
void quake_add_mover_triggers(TargetGraph *graph, const SpawnedEntity *spawned_entities);
