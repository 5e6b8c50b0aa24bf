/* Converts the lights of a glTF into lamps. */
#pragma once

#include <assimp/scene.h>

#include "data/import/model/model.h"

/* Adds to `model` the lamp of the node called `name`, if it has one. `transform` goes from the node
 * to the model. */
void model_lamps_read(Model *model, const struct aiScene *file, const char *name,
                      const Affine *transform);
