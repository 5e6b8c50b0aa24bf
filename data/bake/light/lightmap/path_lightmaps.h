/* One lamp's light on one sheet, shared out among the paths by which it arrives. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

typedef struct Share {
    Path path;
    Layer layer;
} Share;

/* Its array is an stb_ds array, and may be emptied to be used again. */
typedef struct Shares {
    Share *all;
    int columns, rows;
    bool keeps_most; /* in place of the sum, as minimum light does */
    float stopped;   /* the most light that a sample lost to a path with too many steps */
} Shares;

void shares_add(Shares *shares, Path path, int sample, float light);

void shares_add_open(Shares *shares, const Samples *samples, Patch patch, const float *values);
