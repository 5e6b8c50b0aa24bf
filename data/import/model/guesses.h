/* What a model file leaves unsaid. `whole` is the model as one master. */
#pragma once

#include "data/import/model/model.h"

/* `whole` is as the file has it. */
int guess_up(const Model *model, const SceneMaster *whole);

/* `whole` is upright. If it is a place to walk in, gives its units for each of the file's; if it is
 * an object to look at, gives 0. A `scale` that is not 0 has been asked for. */
double guess_environment_scale(const Model *model, const SceneMaster *whole, double scale);

/* `whole` is as it stands in the scene. Sets the start, and if `needs_lamps`, hangs some wherever
 * there is a roof. Returns false if there is nowhere to stand. */
bool guess_start(Scene *scene, const SceneMaster *whole, bool needs_lamps);
