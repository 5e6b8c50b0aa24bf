/* Textures of walls, floors and roofs. Joints are kept pale, since dark ones glitter in a small
 * frame. */
#include "data/lighthouse/textures.h"

static double stone_grain(TexelPosition at)
{
    return 0.24 * fractal_noise(at, 16, 16) + 0.08 * white_noise(at);
}

/* Each block is cut from another part of the stone, and has its edges chipped. */
static double hewn_tone(TexelPosition at, int width, int height, int jitter, double variety)
{
    MasonryBlock block =
        block_at(texel_moved(at, 3 * fractal_noise(at, 8, 8), 3 * fractal_noise(at, 16, 8)), width,
                 height, jitter);
    TexelPosition own = texel_moved(at, 37 * block.number, 23 * block.number);
    return block_tone(block, variety, 0.26) + stone_grain(own) + 0.14 * fractal_noise(own, 64, 32) -
           0.05 * exp(-block.inset / 4);
}

static uint8_t paving(TexelPosition at)
{
    return ramp_index(RAMP_SAND, 0.6 + hewn_tone(at, 64, at.y % 128 < 64 ? 64 : 32, 18, 0.18));
}

static uint8_t ashlar(TexelPosition at)
{
    return ramp_index(RAMP_SAND, 0.72 + hewn_tone(at, 64, 32, 10, 0.2));
}

static uint8_t dressed(TexelPosition at)
{
    return ramp_index(RAMP_SAND, 0.84 + 0.9 * stone_grain(at));
}

/* A cornice 32 texels tall: a fillet, a row of dentils, and a hollow. */
static uint8_t cornice(TexelPosition at)
{
    double tone = at.y < 8    ? 0.92 - 0.02 * at.y
                  : at.y < 11 ? 0.36
                  : at.y < 20 ? (at.x % 16 < 10 ? 0.86 : 0.42)
                              : 0.46 + 0.035 * (at.y - 20);
    return ramp_index(RAMP_SAND, tone + 0.7 * stone_grain(at));
}

static uint8_t fluted(TexelPosition at)
{
    return ramp_index(RAMP_SAND, 0.84 + 0.07 * sin(M_PI * at.x / 4) + 0.7 * stone_grain(at) -
                                     0.2 * (at.y % 64 == 0));
}

/* Limewash is grainy, to hide the banding of screen colours under a soft light. */
static double limewash_tone(TexelPosition at)
{
    return 0.7 + 0.26 * fractal_noise(at, 32, 64) + 0.16 * fractal_noise(at, 4, 4) +
           0.15 * white_noise(at);
}

static uint8_t limewash(TexelPosition at)
{
    return ramp_index(RAMP_LIME, limewash_tone(at));
}

/* One bay of the colonnade: a ring of wedges, with limewash and a roundel between it and the next.
 */
static uint8_t arch(TexelPosition at)
{
    double x = at.x - 127.5, y = 127.5 - at.y, radius = hypot(x, y);
    double wedges = atan2(y, x) * 13 / M_PI, roundel = hypot(127.5 - fabs(x), y - 92);
    if (roundel < 17)
        return roundel < 12 ? ramp_index(RAMP_TEAL, 0.66 + stone_grain(at)) : dressed(at);
    if (radius < 92) /* this shows only where the arch is blind */
        return ramp_index(RAMP_TEAL, 0.62 + 0.1 * cos(2 * M_PI * wedges) -
                                         0.3 * exp((radius - 92) / 5) + stone_grain(at));
    if (radius > 122)
        return ramp_index(RAMP_LIME, limewash_tone(at) - 0.4 * exp((122 - radius) / 2));
    bool in_joint = fabs(remainder(wedges, 1)) < 0.03;
    return ramp_index(RAMP_SAND, (in_joint ? 0.5 : 0.76 + 0.24 * random_offset((int)wedges, 0)) +
                                     stone_grain(at));
}

/* The tower's masonry, under one band of red paint and one of white. */
static uint8_t stripes(TexelPosition at)
{
    double tone = block_tone(block_at(at, 32, 16, 3), 0.08, 0.1) + 0.2 * fractal_noise(at, 8, 128);
    return at.y < at.height / 2 ? ramp_index(RAMP_RED, 0.76 + 0.7 * tone + 0.06 * white_noise(at))
                                : ramp_index(RAMP_LIME, 0.86 + 1.3 * tone + 0.1 * white_noise(at));
}

static uint8_t rubble(TexelPosition at)
{
    VoronoiCell stone = voronoi_at(texel_moved(at, 5 * fractal_noise(at, 8, 8), 0), 32, 16);
    double face = 0.62 + 0.22 * random_offset(stone.number, 0) - 0.16 * stone.y - 0.06 * stone.x;
    return ramp_index(RAMP_GREY, 0.42 + (face - 0.42) * smoothstep(stone.inset, 0.02, 0.2) +
                                     0.8 * stone_grain(at));
}

static uint8_t brick(TexelPosition at)
{
    MasonryBlock block = block_at(at, 32, 16, 1);
    return block.inset < 1.1
               ? ramp_index(RAMP_SAND, 0.2 + stone_grain(at))
               : ramp_index(RAMP_CLAY, 0.62 + block_tone(block, 0.24, 0.3) + 1.2 * stone_grain(at));
}

/* Marble octagons, with a slate at each corner. */
static uint8_t marble(TexelPosition at)
{
    int u = int_abs(at.x % 64 - 32), v = int_abs(at.y % 64 - 32);
    int tile = at.x / 64 + at.y / 64 * 2;
    double vein = exp(-30 * fabs(fractal_noise(texel_moved(at, 41 * tile, at.x), 64, 64)));
    if (u + v > 52)
        return ramp_index(RAMP_SLATE, 0.6 + stone_grain(at));
    bool in_joint = u == 32 || v == 32 || u + v == 52;
    return ramp_index(RAMP_LIME,
                      in_joint ? 0.1
                               : 0.6 + 0.2 * random_offset(tile, 0) - 0.2 * vein + stone_grain(at));
}

static uint8_t roof_tiles(TexelPosition at)
{
    double curve = sin(M_PI * (at.x % 16) / 16);
    TexelPosition lapped = texel_moved(at, 0, -3 * curve);
    double lap = 0.22 * exp(-(lapped.y % 32) / 3.0);
    return ramp_index(RAMP_CLAY, 0.46 + 0.3 * curve - 0.008 * (at.x % 16) - lap +
                                     0.2 * random_offset(at.x / 16, lapped.y / 32) +
                                     0.6 * stone_grain(at));
}

/* A compass rose, let into the paving. */
static uint8_t compass(TexelPosition at)
{
    double x = at.x - 63.5, y = at.y - 63.5, radius = hypot(x, y), grain = stone_grain(at);
    double eighths = atan2(y, x) * 4 / M_PI + 8, off = eighths - round(eighths);
    double reach = lround(eighths) % 2 ? 38 : 54;
    if (radius * (1 + fabs(off) * reach / 16) < reach)
        return off < 0 ? ramp_index(RAMP_SLATE, 0.7 + grain) : ramp_index(RAMP_LIME, 0.8 + grain);
    if (radius > 55 && radius < 60)
        return ramp_index(RAMP_CLAY, 0.72 + grain);
    return ramp_index(RAMP_SAND, (radius < 55 ? 0.62 : 0.8) + grain);
}

/* The clip and trigger textures are seen only in an editor. */
static uint8_t clip(TexelPosition at)
{
    return ramp_index(RAMP_RED, (at.x + at.y) / 8 % 2 ? 0.9 : 0.4);
}

static uint8_t trigger(TexelPosition at)
{
    return ramp_index(RAMP_OCHRE, (at.x + at.y) / 8 % 2 ? 0.9 : 0.4);
}

const ProceduralTexture STONE_TEXTURES[] = {
    {"paving", 256, 256, paving},
    {"ashlar", 128, 128, ashlar},
    {"dressed", 64, 64, dressed},
    {"cornice", 64, 32, cornice},
    {"fluted", 32, 64, fluted},
    {"limewash", 128, 128, limewash},
    {"arch", 256, 128, arch},
    {"stripes", 64, 256, stripes},
    {"rubble", 128, 128, rubble},
    {"brick", 128, 64, brick},
    {"marble", 128, 128, marble},
    {"roof_tiles", 128, 64, roof_tiles},
    {"compass", 128, 128, compass},
    {"clip", 16, 16, clip},
    {"skip", 16, 16, clip},
    {"trigger", 16, 16, trigger},
    {0},
};
