#include "data/import/base/noise.h"

#include <math.h>

#include "data/math/hash.h"

double noise_at(int x, int y, int seed)
{
    const int32_t place[] = {x, y, seed};
    return hash_bytes(0, place, sizeof place) / 4294967296.0;
}

static double ease(double from, double to, double portion)
{
    return from + (to - from) * portion * portion * (3 - 2 * portion);
}

double noise_smooth(double x, double y, int across, int down, int seed)
{
    x = (x - floor(x)) * across;
    y = (y - floor(y)) * down;
    int column = (int)x;
    int row = (int)y;
    double edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] = ease(noise_at(column % across, (row + i) % down, seed),
                        noise_at((column + 1) % across, (row + i) % down, seed), x - column);
    return ease(edges[0], edges[1], y - row);
}

double noise_layers(double x, double y, int across, int down, int seed)
{
    enum { LAYERS = 4 };
    double sum = 0;
    for (int i = 0; i < LAYERS; i++)
        sum = 2 * sum + noise_smooth(x, y, across << i, down << i, seed * LAYERS + i);
    return sum / ((1 << LAYERS) - 1);
}
