/* The entities that place meshes: misc_model and misc_terrain. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"
#include "data/import/search/search.h"

bool quake_is_model_entity(const Entity *entity);

/* Adds their masters, instances and lamps, once the scene has its movers and its own lamps.
 * `entities` is an stb_ds array. */
bool quake_models_import(Scene *scene, const Entity *entities, const FileSearch *search);
