/* From a scene to a level. */
#pragma once

#include "data/bake/common/draft.h"

/* Takes from a scene the light that is slow to bake: bounce, dirt and soft shadows. It also doubles
 * the space between light samples. The lamps keep their numbers. */
void bake_roughen(Scene *scene);

/* Runs every stage on a draft fresh from draft_create(). */
bool bake_level(Draft *draft, const Scene *scene, Report *report);
