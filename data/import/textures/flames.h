/* Flames for torches and braziers, painted here since a level file holds none. */
#pragma once

#include "data/import/scene/scene.h"

typedef enum FlameKind { FLAME_TORCH, FLAME_SMALL, FLAME_LARGE } FlameKind;

/* Adds two crossed, unshaded sheets whose middle is at `origin`. */
void flames_add(Scene *scene, FlameKind kind, Point origin);
