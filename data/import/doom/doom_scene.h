/* Reads a level of a Doom WAD. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

/* The scene has its path, and is otherwise empty. */
bool doom_scene_import(Scene *scene, const ImportOptions *options, Report *report);
