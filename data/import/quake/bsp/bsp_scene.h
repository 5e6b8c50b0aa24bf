/* The readers of compiled Quake levels. They make entities with brushes, as a .map file has, and
 * those mean what they would mean there. Each fills a scene that has only its path. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

bool bsp_scene_import(Scene *scene, const ImportOptions *options, Report *report);
bool pak_scene_import(Scene *scene, const ImportOptions *options, Report *report);
