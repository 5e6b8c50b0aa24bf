/* The light in a scene. Brightness is on the scale of LIGHT_PLAIN, and colours run from 0 to 1. */
#pragma once

#include "data/import/real.h"
#include "data/level/surfaces.h"

typedef struct SceneLamp {
    char *name; /* or NULL */
    LampKind kind;
    Point position;
    Point colour;
    double brightness;
} SceneLamp;

/* How one brush takes and blocks light. */
typedef struct SceneShading {
    double minimum;
} SceneShading;

/* What holds for the whole scene. */
typedef struct SceneLighting {
    double minimum;
} SceneLighting;
