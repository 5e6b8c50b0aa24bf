/* A Quake level's keys for fog and weather. */
#pragma once

#include "data/import/entity.h"
#include "data/import/scene.h"

SceneAir quake_air(const Entity *world);
