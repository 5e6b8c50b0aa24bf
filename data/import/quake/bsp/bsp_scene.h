/* The importers of compiled Quake levels, alone or in a PAK. They decompile a level into entities
 * with brushes, which are then imported as a .map file's are. Each fills a scene that has only its
 * path so far. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

bool bsp_scene_import(Scene *scene, const ImportOptions *options, Report *report);
bool pak_scene_import(Scene *scene, const ImportOptions *options, Report *report);
