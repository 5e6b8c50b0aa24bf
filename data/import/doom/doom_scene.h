/* The importer of Doom levels, from an IWAD or a PWAD. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

/* Fills `scene`, which has only its path so far. */
bool doom_scene_import(Scene *scene, const ImportOptions *options, Report *report);
