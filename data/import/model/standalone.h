/* Imports a model or a height map that is opened alone, and gives it a sky, lamps and a start. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

/* Each fills `scene`, which has only its path so far. */
bool standalone_model_import(Scene *scene, const ImportOptions *options, Report *report);
bool standalone_terrain_import(Scene *scene, const ImportOptions *options, Report *report);
