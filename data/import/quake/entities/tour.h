/* The tour that a level's info_tour entities describe. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

bool quake_tour_import(Scene *scene, const Entity *entities, Report *report);
