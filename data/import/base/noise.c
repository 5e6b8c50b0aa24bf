#include "data/import/base/noise.h"

#include <math.h>

#include "data/math/hash.h"

double noise_at(int x, int y, int seed)
{
    const int32_t key[] = {x, y, seed};
    return hash_bytes(0, key, sizeof key) / 4294967296.0;
}

static double smooth_mix(double from, double to, double t)
{
    return from + (to - from) * t * t * (3 - 2 * t);
}

double noise_smooth(double x, double y, int period_x, int period_y, int seed)
{
    x = (x - floor(x)) * period_x;
    y = (y - floor(y)) * period_y;
    int column = (int)x;
    int row = (int)y;
    double edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] =
            smooth_mix(noise_at(column % period_x, (row + i) % period_y, seed),
                       noise_at((column + 1) % period_x, (row + i) % period_y, seed), x - column);
    return smooth_mix(edges[0], edges[1], y - row);
}

double noise_fractal(double x, double y, int period_x, int period_y, int seed)
{
    enum { OCTAVES = 4 };
    double sum = 0;
    for (int i = 0; i < OCTAVES; i++)
        sum = 2 * sum + noise_smooth(x, y, period_x << i, period_y << i, seed * OCTAVES + i);
    return sum / ((1 << OCTAVES) - 1);
}
