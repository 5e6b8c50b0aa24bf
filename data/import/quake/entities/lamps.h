/* Light entities and the worldspawn's lighting keys, with the meanings that ericw-tools gives
 * them. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

enum { LAMP_STARTS_OFF = 1 }; /* a spawnflag */
enum { FIRST_SWITCHED_STYLE = 32 };

/* How the brushes of `entity` take and block light. */
SceneShading quake_shading(const Entity *entity, bool is_mover);

/* Sets the scene's lamps and lighting, once it has its brushes and textures.
 * `entities` is a linked stb_ds array that starts with the world. */
bool quake_lamps_import(Scene *scene, const Entity *entities, Report *report);

/* Reads a colour written from 0 to 1 or from 0 to 255, and returns it from 0 to 1. It is white if
 * the key is missing. */
Point quake_colour(const Entity *entity, const char *key);
