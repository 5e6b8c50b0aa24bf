/* Animated flames for Quake's torches and braziers. They are generated, since a level file holds no
 * flame models. */
#pragma once

#include "data/import/scene/scene.h"

typedef enum FlameKind { FLAME_TORCH, FLAME_SMALL, FLAME_LARGE } FlameKind;

/* Adds two crossed, unshaded quads at `origin`. */
void flames_add(Scene *scene, FlameKind kind, Point origin);
