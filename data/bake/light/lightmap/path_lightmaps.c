#include "data/bake/light/lightmap/path_lightmaps.h"

static float *values_of(Shares *shares, Path path)
{
    FOR_EACH (share, shares->all)
        if (share->path == path)
            return share->layer.values;
    Share *added = arraddnptr(shares->all, 1);
    added->path = path;
    layer_clear(&added->layer, shares->columns, shares->rows);
    return added->layer.values;
}

static float combined(const Shares *shares, float old, float added)
{
    return shares->keeps_most ? greater(old, added) : old + added;
}

void shares_add(Shares *shares, Path path, int sample, float light)
{
    if (path == PATH_BLOCKED || light <= 0)
        return;
    float *value = &values_of(shares, path)[sample];
    *value = combined(shares, *value, light);
}

void shares_add_open(Shares *shares, const Samples *samples, Patch patch, const float *values)
{
    if (samples->has_sills) {
        FOR_EACH_IN_PATCH (i, patch, shares->columns)
            shares_add(shares, samples->sills[i], i, values[i]);
        return;
    }
    float *sums = values_of(shares, PATH_OPEN);
    FOR_EACH_IN_PATCH (i, patch, shares->columns)
        sums[i] = combined(shares, sums[i], values[i]);
}
