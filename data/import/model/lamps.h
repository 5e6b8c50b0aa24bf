/* The lamps in a model file. */
#pragma once

#include <assimp/scene.h>

#include "data/import/model/model.h"

/* Adds those of the node called `name`, which `transform` puts in the model. */
void model_lamps_read(Model *model, const struct aiScene *file, const char *name,
                      const Affine *transform);
