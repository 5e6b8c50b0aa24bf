/* Makes a scene's triggers from Quake's entities. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

/* Call it once the scene has its movers and its start. `spawned_entities` is an stb_ds array. */
void quake_triggers_import(Scene *scene, const SpawnedEntity *spawned_entities, Report *report);
