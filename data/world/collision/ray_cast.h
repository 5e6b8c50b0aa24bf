/* Finds the surface that a line of sight ends on. It passes through models and clip brushes. */
#pragma once

#include "data/world/collision/sweep.h"

typedef struct Sightline {
    Vector from;       /* within LEVEL_EXTENT */
    Vector direction;  /* Fixed30 */
    Fixed16 length;    /* up to LEVEL_EXTENT */
    bool passes_veils; /* all of a liquid or a fence, and not only a fence's holes */
} Sightline;

typedef struct Aim {
    const Surface *surface; /* NULL if there is none */
    Fixed16 length;         /* to it, or of the whole line */
    Vector point;
    Fixed16 texel[2]; /* where that is in the surface's rectangle */
} Aim;

/* `stands` is that of each mover, or NULL to pass through them all. */
Aim aim_find(const Level *level, const Stand *stands, Sightline line);
