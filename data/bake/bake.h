/* The baker's entry point: turns a Scene into the tables of a Level. docs/internals/baker.md
 * describes the stages. */
#pragma once

#include "data/bake/common/draft.h"

/* Prepares a scene for a quick preview bake: drops bounce, dirt (ambient occlusion) and soft
 * shadows, and doubles the space between light samples. The lamps keep their numbers. */
void bake_roughen(Scene *scene);

/* Runs every stage on a draft fresh from draft_create(). */
bool bake_level(Draft *draft, const Scene *scene, Report *report);
