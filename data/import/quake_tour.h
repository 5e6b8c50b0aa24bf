/* The tour that a level's info_tour entities describe. */
#pragma once

#include "data/import/entity.h"
#include "data/import/scene.h"

bool quake_tour_import(Scene *scene, const Entity *entities, Report *report);
