/* Makes a scene's triggers from Quake's entities. */
#pragma once

#include "data/import/quake/entities/target_graph.h"

/* `spawned_entities` are the entities that spawn. The scene has its movers and its start. */
void quake_triggers_import(Scene *scene, const SpawnedEntity *spawned_entities, Report *report);
