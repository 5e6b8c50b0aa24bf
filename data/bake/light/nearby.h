/* Finds, among many boxes, those that touch a given one. */
#pragma once

#include "data/bake/light/embree.h"
#include "data/import/scene.h"

typedef struct Nearby {
    RTCScene scene;
    Bounds *boxes;
} Nearby;

/* Takes `boxes`, an stb_ds array. An empty box is never found. */
Nearby nearby_create(RTCDevice device, Bounds *boxes);
void nearby_free(Nearby *nearby);

/* Gives, as a new stb_ds array and in order, the indices of the boxes within a unit of `box`. */
int *nearby_find(const Nearby *nearby, const Bounds *box);
