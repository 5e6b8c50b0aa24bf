/* Plants, rock, water and the sky. */
#include "data/lighthouse/textures.h"

static uint8_t grass(Spot at)
{
    return ink(RAMP_LEAF, 0.68 + 0.26 * mottle(at, 32, 32) + 0.3 * mottle(at, 2, 4));
}

/* Sprays that are lit from above. */
static double foliage_tone(Spot at, int wide, int tall)
{
    Pebble spray =
        pebble_at(spot_moved(at, 4 * speckle(at), 2 * tall * mottle(at, 16, 64)), wide, tall);
    return 0.3 * spray.inset - 0.3 * spray.y + 0.16 * chance(spray.number, 0) +
           0.3 * mottle(at, 32, 32) + 0.12 * speckle(spot_turned(at));
}

static uint8_t cypress(Spot at)
{
    return ink(RAMP_LEAF, 0.38 + foliage_tone(at, 8, 16));
}

static uint8_t blossom(Spot at)
{
    Pebble flower = pebble_at(at, 8, 8);
    if (hypot(flower.x, flower.y) < 0.24 + 0.9 * mottle(at, 16, 16))
        return ink(RAMP_RED, 0.88 - 0.5 * flower.y + 0.2 * speckle(at));
    return ink(RAMP_LEAF, 0.48 + foliage_tone(at, 4, 4));
}

static uint8_t rock(Spot at)
{
    Pebble slab =
        pebble_at(spot_moved(at, 14 * mottle(at, 16, 16), 12 * mottle(at, 32, 16)), 32, 16);
    return ink(RAMP_GREY, 0.58 + 0.14 * chance(slab.number, 0) - 0.2 * slab.y -
                              0.14 * exp(-12 * slab.inset) + 0.3 * mottle(at, 8, 4) +
                              0.06 * speckle(at));
}

static uint8_t sea(Spot at)
{
    double swell = mottle(at, 8, 16);
    return ink(RAMP_SEA,
               0.5 + 0.36 * swell + 0.14 * mottle(at, 64, 64) + 1.6 * fmax(swell - 0.2, 0));
}

static uint8_t pool(Spot at)
{
    return ink(RAMP_TEAL, 0.62 + 0.3 * exp(-8 * pebble_at(at, 16, 16).inset));
}

enum { HORIZON_ROW = 224, CLOUD_COUNT = 30 };

/* Billows upon billows, from about -0.5 to 0.5. `lit` gains their slope toward the light. */
static double billows(Spot at, int size, double *lit)
{
    double sum = 0;
    for (int weight = 4; weight > 0; weight /= 2, size /= 2) {
        Pebble puff = pebble_at(at, size, size);
        sum += (0.45 - hypot(puff.x, puff.y)) * weight / 5;
        *lit -= (puff.y + 0.5 * puff.x) * ease_between(puff.inset, 0, 0.3) * weight / 7;
    }
    return sum;
}

/* A heap on a flat base. The higher its number, the nearer, higher and larger it is. */
static Point lay_cloud(Point behind, Point air, Spot at, int number)
{
    double nearness = (number + 1.0) / CLOUD_COUNT;
    nearness *= nearness * nearness;
    double middle = (number * 0.382 + 0.2) * at.width, base = HORIZON_ROW - 9 - 112 * nearness;
    double size = (0.28 + 0.72 * nearness) * (0.8 + 0.08 * (number * 7 % 5));
    double tall = (40 + 8 * (number % 4)) * size * size + 7, up = (base - at.y) / tall, lit = 0;
    double across =
        up < -0.4 || up > 1.5 ? INFINITY : remainder(at.x - middle, at.width) / (124 * size);
    if (fabs(across) > 1.3)
        return behind;
    Spot own = spot_moved(at, middle + 6 * mottle(at, 8, 8), 5 * mottle(at, 16, 8));
    double lumps = billows(own, tall > 20 ? 32 : 16, &lit);
    double heap = 0.9 - pow(fabs(across), 1.3) - fmax(up, 0) +
                  0.8 * lumps * ease_between(up, 1.5, 0.2) + 0.7 * mottle(own, 64, 64);
    double cover = ease_between(heap, 0, 0.08 + 0.3 * ease_between(up, 0.4, 0)) *
                   ease_between(up + 0.4 * mottle(own, 32, 4), -0.12, 0.06);
    double tone =
        0.2 + 0.6 * ease_between(up + 0.5 * lumps, -0.05, 0.7) + 0.7 * lit - 0.12 * across;
    double haze = 0.6 * exp((base - HORIZON_ROW) / 30);
    return ink_mixed(behind, ink_mixed(ink_colour(RAMP_CLOUD, tone), air, haze), cover);
}

/* A skyline. Its top eighth is plain, as that is all the sky above it. */
static uint8_t sky(Spot at)
{
    if (at.y >= HORIZON_ROW)
        return ink(RAMP_SEA, 0.56 + 0.2 * exp((HORIZON_ROW - at.y) / 2.5));
    double height = fmin((HORIZON_ROW - at.y) / 188.0, 1);
    double wisps = ease_between(mottle(spot_moved(at, 3 * at.y, 0), 256, 16), 0, 0.4);
    double tone = 0.13 + 0.42 * pow(1 - height, 1.6) + 0.42 * pow(1 - height, 6) +
                  0.2 * wisps * pow(sin(M_PI * height), 2);
    Point air = ink_colour(RAMP_SKY, tone), colour = air;
    for (int i = 0; i < CLOUD_COUNT; i++)
        colour = lay_cloud(colour, air, at, i);
    double dither = remainder(0.7549 * at.x + 0.5698 * at.y, 1) * ease_between(height, 1, 0.7);
    return ink_like(point_along(colour, point_make(9, 7, 4), dither), RAMP_SKY, RAMP_CLOUD);
}

const Paint NATURE_PAINTS[] = {
    {"grass", 64, 64, grass},     {"cypress", 64, 64, cypress},
    {"blossom", 64, 64, blossom}, {"rock", 128, 128, rock},
    {"*sea", 128, 128, sea},      {"*pool", 64, 64, pool},
    {"sky_fair", 1024, 256, sky}, {0},
};
