/* Warnings of what a model file holds and the importer leaves out. */
#pragma once

#include <assimp/cimport.h>

#include "data/import/files/file_bytes.h"
#include "data/import/model/materials.h"
#include "data/import/model/model.h"

/* Passes Assimp's own warnings to the report, from its start until its end. Assimp has one log for
 * the whole process. */
struct aiLogStream model_log_start(ModelMaterials *materials);
void model_log_end(const struct aiLogStream *log);

/* Of a model that has been read from `source`: its animations, cameras, materials and so on. */
void model_warn_of_unsupported(const Model *model, const ModelMaterials *materials,
                               const FileBytes *source);
