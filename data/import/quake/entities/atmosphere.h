/* Reads the worldspawn's keys for fog, the horizon and rain. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

SceneAtmosphere quake_atmosphere(const Entity *world);
