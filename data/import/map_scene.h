/* The reader of Quake .map files. */
#pragma once

#include "data/import/import.h"

/* Fills a scene that has only its path. */
bool map_scene_import(Scene *scene, const ImportOptions *options, Report *report);
