/* ericw-tools' surface lights (`_surface`): lamps spread over every side with a certain texture. */
#pragma once

#include "data/import/scene/scene.h"

/* The `_surface` keys of a light entity. */
typedef struct SurfaceLightKeys {
    const char *texture; /* in any letter case */
    double height;       /* units from a side to its lamps */
    bool aims_outward;   /* each lamp is a spotlight along its side's normal */
} SurfaceLightKeys;

/* Adds copies of `lamp`, without its name, about 128 units apart. It stops soon after the scene
 * has more than SCENE_LAMP_LIMIT. */
void surface_lights_add(Scene *scene, const SurfaceLightKeys *light, SceneLamp lamp);
