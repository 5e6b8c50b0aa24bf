/* Lamps spread over every side that shows a certain texture. */
#pragma once

#include "data/import/scene/scene.h"

typedef struct SurfaceLightKeys {
    const char *texture; /* in any letter case */
    double height;       /* of the lamps above a side */
    bool aims_outward;   /* each lamp is a spot along its side's normal */
} SurfaceLightKeys;

/* Adds copies of `lamp`, without its name, about 128 units apart. It stops soon after the scene
 * has more than SCENE_LAMP_LIMIT. */
void surface_lights_add(Scene *scene, const SurfaceLightKeys *light, SceneLamp lamp);
