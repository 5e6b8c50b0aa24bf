/* Makes a level of a model or a height map alone. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

/* The scene has its path. */
bool standalone_model_import(Scene *scene, const ImportOptions *options, Report *report);
bool standalone_terrain_import(Scene *scene, const ImportOptions *options, Report *report);
