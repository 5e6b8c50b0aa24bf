/* Reads a level source of any supported format into a scene. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/import_options.h"

/* Chooses the reader by the file's name. `options` may be NULL. After an error the scene is empty.
 */
bool import_scene(Scene *scene, const char *path, const ImportOptions *options, Report *report);
