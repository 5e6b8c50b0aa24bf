/* Textures of plants, rock, water and the sky. */
#include "data/lighthouse/textures.h"

static uint8_t grass(TexelPosition at)
{
    return ramp_index(RAMP_LEAF,
                      0.68 + 0.26 * fractal_noise(at, 32, 32) + 0.3 * fractal_noise(at, 2, 4));
}

/* Sprays of leaves that are lit from above. */
static double foliage_tone(TexelPosition at, int wide, int tall)
{
    VoronoiCell spray = voronoi_at(
        texel_moved(at, 4 * white_noise(at), 2 * tall * fractal_noise(at, 16, 64)), wide, tall);
    return 0.3 * spray.inset - 0.3 * spray.y + 0.16 * random_offset(spray.number, 0) +
           0.3 * fractal_noise(at, 32, 32) + 0.12 * white_noise(texel_transposed(at));
}

static uint8_t cypress(TexelPosition at)
{
    return ramp_index(RAMP_LEAF, 0.38 + foliage_tone(at, 8, 16));
}

static uint8_t blossom(TexelPosition at)
{
    VoronoiCell flower = voronoi_at(at, 8, 8);
    if (hypot(flower.x, flower.y) < 0.24 + 0.9 * fractal_noise(at, 16, 16))
        return ramp_index(RAMP_RED, 0.88 - 0.5 * flower.y + 0.2 * white_noise(at));
    return ramp_index(RAMP_LEAF, 0.48 + foliage_tone(at, 4, 4));
}

static uint8_t rock(TexelPosition at)
{
    VoronoiCell slab = voronoi_at(
        texel_moved(at, 14 * fractal_noise(at, 16, 16), 12 * fractal_noise(at, 32, 16)), 32, 16);
    return ramp_index(RAMP_GREY, 0.58 + 0.14 * random_offset(slab.number, 0) - 0.2 * slab.y -
                                     0.14 * exp(-12 * slab.inset) + 0.3 * fractal_noise(at, 8, 4) +
                                     0.06 * white_noise(at));
}

static uint8_t sea(TexelPosition at)
{
    double swell = fractal_noise(at, 8, 16);
    return ramp_index(RAMP_SEA, 0.5 + 0.36 * swell + 0.14 * fractal_noise(at, 64, 64) +
                                    1.6 * fmax(swell - 0.2, 0));
}

static uint8_t pool(TexelPosition at)
{
    return ramp_index(RAMP_TEAL, 0.62 + 0.3 * exp(-8 * voronoi_at(at, 16, 16).inset));
}

enum { HORIZON_ROW = 224, CLOUD_COUNT = 30 };

/* Three octaves of round puffs, from about -0.5 to 0.5. Their slope toward the light is added to
 * `lit`. */
static double billows(TexelPosition at, int size, double *lit)
{
    double sum = 0;
    for (int weight = 4; weight > 0; weight /= 2, size /= 2) {
        VoronoiCell puff = voronoi_at(at, size, size);
        sum += (0.45 - hypot(puff.x, puff.y)) * weight / 5;
        *lit -= (puff.y + 0.5 * puff.x) * smoothstep(puff.inset, 0, 0.3) * weight / 7;
    }
    return sum;
}

/* Blends one flat-based cumulus cloud over `behind`. The higher its number, the nearer, higher and
 * larger the cloud. */
static Point lay_cloud(Point behind, Point air, TexelPosition at, int number)
{
    double nearness = (number + 1.0) / CLOUD_COUNT;
    nearness *= nearness * nearness;
    double middle = (number * 0.382 + 0.2) * at.width, base = HORIZON_ROW - 9 - 112 * nearness;
    double size = (0.28 + 0.72 * nearness) * (0.8 + 0.08 * (number * 7 % 5));
    double tall = (40 + 8 * (number % 4)) * size * size + 7, up = (base - at.y) / tall, lit = 0;
    double u = up < -0.4 || up > 1.5 ? INFINITY : remainder(at.x - middle, at.width) / (124 * size);
    if (fabs(u) > 1.3)
        return behind;
    TexelPosition own =
        texel_moved(at, middle + 6 * fractal_noise(at, 8, 8), 5 * fractal_noise(at, 16, 8));
    double lumps = billows(own, tall > 20 ? 32 : 16, &lit);
    double heap = 0.9 - pow(fabs(u), 1.3) - fmax(up, 0) + 0.8 * lumps * smoothstep(up, 1.5, 0.2) +
                  0.7 * fractal_noise(own, 64, 64);
    double cover = smoothstep(heap, 0, 0.08 + 0.3 * smoothstep(up, 0.4, 0)) *
                   smoothstep(up + 0.4 * fractal_noise(own, 32, 4), -0.12, 0.06);
    double tone = 0.2 + 0.6 * smoothstep(up + 0.5 * lumps, -0.05, 0.7) + 0.7 * lit - 0.12 * u;
    double haze = 0.6 * exp((base - HORIZON_ROW) / 30);
    return colour_mix(behind, colour_mix(ramp_colour(RAMP_CLOUD, tone), air, haze), cover);
}

/* A panorama. Its top eighth is plain, since that colour fills all the sky above it. */
static uint8_t sky(TexelPosition at)
{
    if (at.y >= HORIZON_ROW)
        return ramp_index(RAMP_SEA, 0.56 + 0.2 * exp((HORIZON_ROW - at.y) / 2.5));
    double height = fmin((HORIZON_ROW - at.y) / 188.0, 1);
    double wisps = smoothstep(fractal_noise(texel_moved(at, 3 * at.y, 0), 256, 16), 0, 0.4);
    double tone = 0.13 + 0.42 * pow(1 - height, 1.6) + 0.42 * pow(1 - height, 6) +
                  0.2 * wisps * pow(sin(M_PI * height), 2);
    Point air = ramp_colour(RAMP_SKY, tone), colour = air;
    for (int i = 0; i < CLOUD_COUNT; i++)
        colour = lay_cloud(colour, air, at, i);
    double dither = remainder(0.7549 * at.x + 0.5698 * at.y, 1) * smoothstep(height, 1, 0.7);
    return ramp_nearest_index(point_along(colour, point_make(9, 7, 4), dither), RAMP_SKY,
                              RAMP_CLOUD);
}

const ProceduralTexture NATURE_TEXTURES[] = {
    {"grass", 64, 64, grass},     {"cypress", 64, 64, cypress},
    {"blossom", 64, 64, blossom}, {"rock", 128, 128, rock},
    {"*sea", 128, 128, sea},      {"*pool", 64, 64, pool},
    {"sky_fair", 1024, 256, sky}, {0},
};
