/* Heuristics for what a model file leaves unsaid: its up axis, its scale and where to start. In
 * each function, `whole` is the model flattened into one master. */
#pragma once

#include "data/import/model/model.h"

/* Returns the up axis. `whole` is in the file's own coordinates. */
int guess_up(const Model *model, const SceneMaster *whole);

/* Returns level units for each of the file's units if the model is an environment to walk in, or 0
 * if it is an object to look at. `whole` has Z up. `scale` is the user's choice, or 0. */
double guess_environment_scale(const Model *model, const SceneMaster *whole, double scale);

/* Sets the scene's start, and if `needs_lamps`, adds lamps wherever there is a roof. `whole` is in
 * world coordinates. Returns false if there is nowhere to stand. */
bool guess_start(Scene *scene, const SceneMaster *whole, bool needs_lamps);
