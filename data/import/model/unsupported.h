/* Warnings about what a model file holds and the importer leaves out. */
#pragma once

#include <assimp/cimport.h>

#include "data/import/files/file_bytes.h"
#include "data/import/model/materials.h"
#include "data/import/model/model.h"

/* Between these two calls, Assimp's own warnings go to the report. Assimp has one log for the whole
 * process. */
struct aiLogStream model_log_start(ModelMaterials *materials);
void model_log_end(const struct aiLogStream *log);

/* Warns of the animations, cameras, material properties and so on of a model that was read from
 * `source`. */
void model_warn_of_unsupported(const Model *model, const ModelMaterials *materials,
                               const FileBytes *source);
