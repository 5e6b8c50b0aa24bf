/* From a scene to a level. */
#pragma once

#include "data/bake/draft.h"

/* Runs every stage on a draft fresh from draft_create(). */
bool bake_level(Draft *draft, const Scene *scene, Report *report);
