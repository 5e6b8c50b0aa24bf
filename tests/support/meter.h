/* A light meter: reads a level's light as the renderer totals it. */
#pragma once

#include "data/import/geometry/real.h"
#include "render/light/lightmaps.h"

typedef struct Meter {
    const Level *level;
    Arena arena;
    Lightmaps *lightmaps;
} Meter;

Meter meter_open(const Level *level);
void meter_close(Meter *meter);

/* Red, green and blue at one sample of a lit surface. */
Point meter_sample(const Meter *meter, uint32_t surface, int sample);

/* The light at a point of a surface. */
typedef struct Reading {
    Point light;
    Point shade;   /* each sample is exposed before they are blended */
    double spread; /* where surfaces meet, how far apart their greens are */
    int surfaces;  /* that hold the point */
} Reading;

/* Reads a surface that faces along `normal`, interpolating between its samples. Fails the test if
 * none holds `point`. */
Reading meter_read(const Meter *meter, Point point, Point normal);
