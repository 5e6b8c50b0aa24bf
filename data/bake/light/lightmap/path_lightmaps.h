/* One lamp's light on one surface, as a lightmap for each gate path by which it arrives. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

typedef struct PathLightmap {
    GatePath path;
    LampLightmap lightmap;
} PathLightmap;

/* `all` is an stb_ds array, and may be emptied to be used for the next lamp. */
typedef struct PathLightmaps {
    PathLightmap *all;
    int columns, rows;
    bool keeps_most; /* combine light by maximum and not by sum, as minimum light needs */
    float stopped;   /* the most light that a sample lost to a path with too many steps */
} PathLightmaps;

/* Adds light to one sample of the lightmap for `path`. */
void path_lightmaps_add(PathLightmaps *by_path, GatePath path, int sample, float light);

/* Adds a rectangle of light whose rays meet no mover. Samples that straddle a door still go under
 * its gate. */
void path_lightmaps_add_ungated(PathLightmaps *by_path, const LightmapGrid *samples, GridRect rect,
                                const float *values);
