/* One lamp's light on one surface, shared out among the paths by which it arrives. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

typedef struct PathLightmap {
    GatePath path;
    LampLightmap lightmap;
} PathLightmap;

/* Its array is an stb_ds array, and may be emptied to be used again. */
typedef struct PathLightmaps {
    PathLightmap *all;
    int columns, rows;
    bool keeps_most; /* in place of the sum, as minimum light does */
    float stopped;   /* the most light that a sample lost to a path with too many steps */
} PathLightmaps;

void path_lightmaps_add(PathLightmaps *by_path, GatePath path, int sample, float light);

void path_lightmaps_add_ungated(PathLightmaps *by_path, const SampleGrid *samples, GridRect rect,
                                const float *values);
