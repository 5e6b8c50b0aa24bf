/* The --small option: makes a scene cheaper for a machine with little memory. */
#pragma once

#include "data/import/scene/scene.h"

/* Folds the lamps that nothing switches into one for each tint, halves the textures, and doubles
 * the space between light samples. Named and flickering lamps, the sun and the sky stay live. */
void shrink_scene(Scene *scene);
