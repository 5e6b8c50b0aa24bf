/* make-pictures HEIGHTS.png TURF.png MIRROR.png: writes the bundled level's height map, the texture
 * of its hills, and what its mirrors reflect. */
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/import/base/noise.h"
#include "data/lighthouse/palette.h"
#include "data/lighthouse/patterns.h"

enum { SIDE = 25, MIDDLE = 16, PICTURE_SIDE = 64 };

/* The land is laid out on a square of twice MIDDLE a side. */
#define STEP (2.0 * MIDDLE / (SIDE - 1))

/* Heights run from 0 to 1, and sea level is a little above 0. */
#define GATE_HEIGHT 0.608
#define GLEN_HEIGHT 0.47

/* An island of hills, with a neck of level ground that meets the gate in the middle of its west
 * side. A glen runs east from there, and is level where the stones stand. */
static double height_at(double column, double row)
{
    static const struct {
        double column, row, radius, height;
    } HILLS[] = {{15, 8, 5, 0.5}, {24, 13, 4.5, 0.48}, {19, 25, 5, 0.44}, {8, 22, 3.5, 0.24}};
    double height = 0.44 + 0.3 * (noise_fractal(column / 32.0, row / 32.0, 6, 6, 3) - 0.5);
    for (size_t i = 0; i < sizeof HILLS / sizeof *HILLS; i++) {
        double away = hypot(column - HILLS[i].column, row - HILLS[i].row) / HILLS[i].radius;
        height += HILLS[i].height * exp(-away * away);
    }
    double coast = hypot(column - MIDDLE, row - MIDDLE) +
                   5 * (noise_smooth(column / 32.0, row / 32.0, 7, 7, 1) - 0.5);
    height *= smoothstep(coast, 15, 11);
    height += (GLEN_HEIGHT - height) * smoothstep(hypot(column - 12, row - MIDDLE), 4.5, 2);
    double neck = smoothstep(hypot(fmax(column - 3, 0) / 1.6, row - MIDDLE), 6, 1.5);
    return fmin(height + (GATE_HEIGHT - height) * neck, 1);
}

static Point turf_at(TexelPosition at)
{
    double heather = smoothstep(fractal_noise(at, 8, 8), 0, 0.25);
    Point grass =
        ramp_colour(RAMP_LEAF, 0.68 + 0.3 * fractal_noise(at, 4, 4) + 0.2 * white_noise(at));
    return colour_mix(grass, ramp_colour(RAMP_OCHRE, 0.34), 0.35 * heather);
}

/* A mirror ball in a room with a dark roof, a row of bright windows and a pale floor. */
static Point mirror_at(TexelPosition at)
{
    double up = 1 - 2.0 * at.y / at.height, u = 2.0 * at.x / at.width - 1;
    double window = smoothstep(cos(9 * u), -0.3, 0.2) * smoothstep(fabs(up - 0.3), 0.4, 0.3);
    return up < -0.15 ? ramp_colour(RAMP_OCHRE, 1.1 + 0.7 * up)
                      : colour_mix(ramp_colour(RAMP_WOOD, 0.5 - 0.3 * up),
                                   ramp_colour(RAMP_CLOUD, 1), window);
}

static bool write_heights(const char *path)
{
    uint8_t heights[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights[row][column] =
                (uint8_t)lround(UINT8_MAX * height_at(STEP * column, STEP * row));
    return stbi_write_png(path, SIDE, SIDE, 1, heights, 0);
}

static bool write_picture(const char *path, Point (*colour_at)(TexelPosition at))
{
    Rgb pixels[PICTURE_SIDE][PICTURE_SIDE];
    for (int y = 0; y < PICTURE_SIDE; y++)
        for (int x = 0; x < PICTURE_SIDE; x++)
            pixels[y][x] =
                colour_round(colour_at((TexelPosition){x, y, PICTURE_SIDE, PICTURE_SIDE}));
    return stbi_write_png(path, PICTURE_SIDE, PICTURE_SIDE, 3, pixels, 0);
}

int main(int argc, char **argv)
{
    if (argc == 4 && write_heights(argv[1]) && write_picture(argv[2], turf_at) &&
        write_picture(argv[3], mirror_at))
        return EXIT_SUCCESS;
    fputs("usage: make-pictures HEIGHTS.png TURF.png MIRROR.png, in a folder that can be written\n",
          stderr);
    return EXIT_FAILURE;
}
