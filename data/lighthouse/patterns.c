#include "data/lighthouse/patterns.h"

#include <math.h>

#include "data/import/base/noise.h"
#include "data/math/fixed.h"

static int wrapped(int value, int size)
{
    return (value % size + size) % size;
}

Spot spot_moved(Spot at, double across, double down)
{
    at.x = wrapped(at.x + (int)lround(across), at.width);
    at.y = wrapped(at.y + (int)lround(down), at.height);
    return at;
}

Spot spot_turned(Spot at)
{
    return (Spot){at.y, at.x, at.height, at.width};
}

int spot_inset(Spot at, int left, int top, int right, int bottom)
{
    return int_min(int_min(at.x - left, right - 1 - at.x), int_min(at.y - top, bottom - 1 - at.y));
}

double ease_between(double value, double from, double to)
{
    double part = fmin(fmax((value - from) / (to - from), 0), 1);
    return part * part * (3 - 2 * part);
}

double chance(int item, int seed)
{
    return noise_at(item, seed, 1) - 0.5;
}

double speckle(Spot at)
{
    return noise_at(at.x, at.y, 0) - 0.5;
}

double mottle(Spot at, int wide, int tall)
{
    return noise_layers((double)at.x / at.width, (double)at.y / at.height,
                        int_max(at.width / wide, 1), int_max(at.height / tall, 1), wide + tall) -
           0.5;
}

static int joint_of(int block, int course, int count, int width, int stray)
{
    return block * width + (int)lround(2 * stray * chance(wrapped(block, count), course + 9));
}

Block block_at(Spot at, int width, int height, int stray)
{
    const int course = at.y / height, count = at.width / width;
    const int x = at.x + course % 2 * width / 2;
    int index = x / width + 1;
    while (joint_of(index, course, count, width, stray) > x)
        index--;
    const int left = joint_of(index, course, count, width, stray);
    Block block = {x - left, at.y % height, course * count + wrapped(index, count), 0, 0};
    const int before_end = joint_of(index + 1, course, count, width, stray) - x;
    const int across = int_min(block.x, before_end), down = int_min(block.y, height - block.y);
    block.inset = fmin(int_min(across, down), 0.5 * (across + down - 1));
    block.relief =
        exp(-int_min(block.x, block.y) / 2.0) - exp(-int_min(before_end, height - block.y) / 2.5);
    return block;
}

double block_tone(Block block, double variety, double joint)
{
    return block.inset < 0.6 ? -joint
                             : 0.5 * joint * block.relief + variety * chance(block.number, 0);
}

Pebble pebble_at(Spot at, int wide, int tall)
{
    const int columns = at.width / wide, rows = at.height / tall;
    Pebble pebble = {0};
    double least = INFINITY, next = INFINITY;
    for (int i = 0; i < 9; i++) {
        int column = at.x / wide + i % 3 - 1, row = at.y / tall + i / 3 - 1;
        int number = wrapped(row, rows) * columns + wrapped(column, columns);
        double x = (double)at.x / wide - (column + 0.5 + 0.9 * chance(number, 2));
        double y = (double)at.y / tall - (row + 0.5 + 0.7 * chance(number, 3));
        double distance = sqrt(x * x + y * y);
        next = fmin(next, fmax(least, distance));
        if (distance < least) {
            least = distance;
            pebble = (Pebble){x, y, 0, number};
        }
    }
    pebble.inset = next - least;
    return pebble;
}
