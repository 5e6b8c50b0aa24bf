#include "data/lighthouse/patterns.h"

#include <math.h>

#include "data/import/base/noise.h"
#include "data/math/fixed.h"

static int wrapped(int value, int size)
{
    return (value % size + size) % size;
}

TexelPosition texel_moved(TexelPosition at, double u, double v)
{
    at.x = wrapped(at.x + (int)lround(u), at.width);
    at.y = wrapped(at.y + (int)lround(v), at.height);
    return at;
}

TexelPosition texel_transposed(TexelPosition at)
{
    return (TexelPosition){at.y, at.x, at.height, at.width};
}

int texel_inset(TexelPosition at, int left, int top, int right, int bottom)
{
    return int_min(int_min(at.x - left, right - 1 - at.x), int_min(at.y - top, bottom - 1 - at.y));
}

double smoothstep(double value, double from, double to)
{
    double part = fmin(fmax((value - from) / (to - from), 0), 1);
    return part * part * (3 - 2 * part);
}

double random_offset(int item, int seed)
{
    return noise_at(item, seed, 1) - 0.5;
}

double white_noise(TexelPosition at)
{
    return noise_at(at.x, at.y, 0) - 0.5;
}

double fractal_noise(TexelPosition at, int wide, int tall)
{
    return noise_fractal((double)at.x / at.width, (double)at.y / at.height,
                         int_max(at.width / wide, 1), int_max(at.height / tall, 1), wide + tall) -
           0.5;
}

static int joint_of(int block, int course, int count, int width, int jitter)
{
    return block * width +
           (int)lround(2 * jitter * random_offset(wrapped(block, count), course + 9));
}

MasonryBlock block_at(TexelPosition at, int width, int height, int jitter)
{
    const int course = at.y / height, count = at.width / width;
    const int x = at.x + course % 2 * width / 2;
    int index = x / width + 1;
    while (joint_of(index, course, count, width, jitter) > x)
        index--;
    const int left = joint_of(index, course, count, width, jitter);
    MasonryBlock block = {x - left, at.y % height, course * count + wrapped(index, count), 0, 0};
    const int before_end = joint_of(index + 1, course, count, width, jitter) - x;
    const int u = int_min(block.x, before_end), v = int_min(block.y, height - block.y);
    block.inset = fmin(int_min(u, v), 0.5 * (u + v - 1));
    block.relief =
        exp(-int_min(block.x, block.y) / 2.0) - exp(-int_min(before_end, height - block.y) / 2.5);
    return block;
}

double block_tone(MasonryBlock block, double variety, double joint)
{
    return block.inset < 0.6
               ? -joint
               : 0.5 * joint * block.relief + variety * random_offset(block.number, 0);
}

VoronoiCell voronoi_at(TexelPosition at, int wide, int tall)
{
    const int columns = at.width / wide, rows = at.height / tall;
    VoronoiCell cell = {0};
    double least = INFINITY, next = INFINITY;
    for (int i = 0; i < 9; i++) {
        int column = at.x / wide + i % 3 - 1, row = at.y / tall + i / 3 - 1;
        int number = wrapped(row, rows) * columns + wrapped(column, columns);
        double x = (double)at.x / wide - (column + 0.5 + 0.9 * random_offset(number, 2));
        double y = (double)at.y / tall - (row + 0.5 + 0.7 * random_offset(number, 3));
        double distance = sqrt(x * x + y * y);
        next = fmin(next, fmax(least, distance));
        if (distance < least) {
            least = distance;
            cell = (VoronoiCell){x, y, 0, number};
        }
    }
    cell.inset = next - least;
    return cell;
}
