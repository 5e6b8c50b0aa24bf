/* A Quake level's keys for fog and weather. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

SceneAtmosphere quake_atmosphere(const Entity *world);
