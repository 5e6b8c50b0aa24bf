#include "data/bake/light/lightmap/path_lightmaps.h"

static float *values_of(PathLightmaps *by_path, GatePath path)
{
    FOR_EACH (each, by_path->all)
        if (each->path == path)
            return each->lightmap.values;
    PathLightmap *added = arraddnptr(by_path->all, 1);
    added->path = path;
    lamp_lightmap_clear(&added->lightmap, by_path->columns, by_path->rows);
    return added->lightmap.values;
}

static float combined(const PathLightmaps *by_path, float old, float added)
{
    return by_path->keeps_most ? greater(old, added) : old + added;
}

void path_lightmaps_add(PathLightmaps *by_path, GatePath path, int sample, float light)
{
    if (path == PATH_BLOCKED || light <= 0)
        return;
    float *value = &values_of(by_path, path)[sample];
    *value = combined(by_path, *value, light);
}

void path_lightmaps_add_ungated(PathLightmaps *by_path, const LightmapGrid *samples, GridRect rect,
                                const float *values)
{
    if (samples->straddles_doors) {
        FOR_EACH_IN_RECT (i, rect, by_path->columns)
            path_lightmaps_add(by_path, samples->straddled_doors[i], i, values[i]);
        return;
    }
    float *sums = values_of(by_path, PATH_OPEN);
    FOR_EACH_IN_RECT (i, rect, by_path->columns)
        sums[i] = combined(by_path, sums[i], values[i]);
}
