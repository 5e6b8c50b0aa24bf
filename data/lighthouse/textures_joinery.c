/* Textures of wood, metal, glass and cloth. */
#include "data/lighthouse/textures.h"

/* Wood grain that runs vertically. */
static double wood_grain(TexelPosition at)
{
    return 0.34 * fractal_noise(at, 4, 64) + 0.05 * white_noise(at);
}

static double plank_tone(TexelPosition at, int width)
{
    MasonryBlock plank = block_at(texel_transposed(at), at.height, width, 24);
    return block_tone(plank, 0.16, 0.22) + wood_grain(texel_moved(at, 0, 37 * plank.number));
}

/* A raised panel's tone, by a texel's inset from its frame. */
static double panel_tone(int inset)
{
    return inset < 0 ? 0 : inset < 2 ? -0.22 : inset < 5 ? 0.1 : -0.04;
}

static uint8_t planks(TexelPosition at)
{
    return ramp_index(RAMP_WOOD, 0.72 + plank_tone(at, 16));
}

static uint8_t beam(TexelPosition at)
{
    return ramp_index(RAMP_WOOD, 0.52 + wood_grain(texel_transposed(at)));
}

static uint8_t wainscot(TexelPosition at)
{
    double rail = at.y < 5 ? 0.14 : at.y < 7 || at.y == 68 ? -0.2 : 0;
    return ramp_index(RAMP_WOOD, 0.6 + rail + panel_tone(texel_inset(at, 6, 14, 58, 62)) +
                                     0.7 * wood_grain(at));
}

static uint8_t iron(TexelPosition at)
{
    return ramp_index(RAMP_SLATE, 0.26 + 0.2 * fractal_noise(at, 8, 8) + 0.06 * white_noise(at));
}

static uint8_t brass(TexelPosition at)
{
    return ramp_index(RAMP_OCHRE, 0.7 + 0.3 * fractal_noise(at, 8, 16));
}

static uint8_t red_paint(TexelPosition at)
{
    return ramp_index(RAMP_RED, 0.72 + 0.2 * fractal_noise(at, 8, 32) + 0.06 * white_noise(at));
}

/* Riveted iron bands, `pitch` texels apart. */
static uint8_t banded(TexelPosition at, int pitch, uint8_t between)
{
    int u = (at.y + pitch / 2 + 2) % pitch;
    return u > 4 ? between : at.x % 8 == 4 && u == 2 ? ramp_index(RAMP_SLATE, 0.6) : iron(at);
}

static uint8_t barrel(TexelPosition at)
{
    return banded(at, 32, ramp_index(RAMP_WOOD, 0.66 + plank_tone(at, 8)));
}

static uint8_t door(TexelPosition at)
{
    if (fabs(hypot(at.x - 52, at.y - 70) - 4) < 1)
        return brass(at);
    return banded(at, 64, ramp_index(RAMP_TEAL, 0.62 + 0.8 * plank_tone(at, 8)));
}

/* Six panes with lamplight behind them, between open shutters. */
static uint8_t window(TexelPosition at)
{
    TexelPosition half = at;
    half.x = int_min(at.x, at.width - 1 - at.x);
    if (half.x < 28) {
        bool is_slat =
            texel_inset(half, 4, 4, 24, 45) >= 0 || texel_inset(half, 4, 51, 24, 92) >= 0;
        return ramp_index(RAMP_TEAL,
                          (is_slat ? 0.36 + 0.06 * (at.y % 6) : 0.66) + 0.4 * wood_grain(at));
    }
    int inset = texel_inset(at, 33, 4, 95, 92);
    if (inset < 3 || half.x > 61 || (at.y + 24) % 28 < 2)
        return inset < 0 ? ramp_index(RAMP_SAND, 0.8) : ramp_index(RAMP_WOOD, 0.3);
    bool is_curtain = half.x - 36 < 16 - at.y * at.y / 380;
    return ramp_index(RAMP_FIRE, is_curtain ? 0.3 + 0.05 * sin(at.x * 1.3)
                                            : 0.74 - hypot(at.x - 64, at.y - 64) / 200);
}

/* A round window with six spokes, in a square of limewash. */
static uint8_t oculus(TexelPosition at)
{
    double x = at.x - 31.5, y = at.y - 31.5, radius = hypot(x, y);
    double spoke = fabs(remainder(atan2(y, x), M_PI / 3)) * radius;
    if (radius > 23)
        return ramp_index(RAMP_SAND, (radius < 25 ? 0.4 : 0.8) + 0.1 * white_noise(at));
    return spoke < 1.2 || fabs(radius - 7) < 1.2 ? ramp_index(RAMP_WOOD, 0.3)
                                                 : ramp_index(RAMP_FIRE, 0.72 - radius / 80);
}

/* The lead of a whole stained window: a border, a diamond, and small panes outside that. */
static uint8_t leads(TexelPosition at)
{
    double x = fabs(at.x - 31.5), y = fabs(at.y - 59.5), diamond = x / 32 + y / 40;
    bool is_lead = diamond < 1
                       ? fabs(hypot(x, y) - 10) < 0.7 || (hypot(x, y) > 10 && fmin(x, y) < 1)
                       : (at.x + at.y) % 16 == 3 || (at.x - at.y + 128) % 16 == 12;
    return is_lead || fabs(diamond - 1) < 0.04 || x > 30 || y > 58 ? ramp_index(RAMP_SLATE, 0.05)
                                                                   : QUAKE_CLEAR;
}

static uint8_t stained(TexelPosition at, PaletteRamp glass, double tone)
{
    return ramp_index(glass, tone + 0.5 * fractal_noise(at, 16, 16) + 0.2 * white_noise(at));
}

static uint8_t red_glass(TexelPosition at)
{
    return stained(at, RAMP_RED_GLASS, 0.5);
}

static uint8_t gold_glass(TexelPosition at)
{
    return stained(at, RAMP_FIRE, 0.66);
}

static uint8_t blue_glass(TexelPosition at)
{
    return stained(at, RAMP_BLUE_GLASS, 0.4);
}

static uint8_t smoked(TexelPosition at)
{
    return ramp_index(RAMP_GREY,
                      at.x < 2 || at.y < 2 ? 0 : 0.3 + 0.1 * sin(M_PI * (at.x + at.y) / 32));
}

static uint8_t curtain(TexelPosition at)
{
    return ramp_index(RAMP_RED, 0.62 + 0.2 * sin(M_PI * at.x / 8 + 5 * fractal_noise(at, 16, 64)));
}

static uint8_t rug(TexelPosition at)
{
    int inset = texel_inset(at, 0, 0, at.width, at.height);
    int diamond = int_abs(at.x % 32 - 16) + int_abs((at.y + 16) % 32 - 16);
    double wear = 0.12 * fractal_noise(at, 16, 16) + 0.08 * white_noise(at);
    if (inset == 3 || inset == 13 || (inset > 15 && (diamond == 11 || diamond < 3)))
        return ramp_index(RAMP_OCHRE, 0.6 + wear);
    if (inset > 3 && (inset < 13 || (inset > 15 && diamond < 8)))
        return ramp_index(RAMP_TEAL, (inset < 13 && (at.x + at.y) / 4 % 2 ? 0.5 : 0.3) + wear);
    return ramp_index(RAMP_RED, 0.5 + wear);
}

static uint8_t books(TexelPosition at)
{
    static const PaletteRamp BINDINGS[] = {RAMP_RED, RAMP_TEAL, RAMP_WOOD, RAMP_LEAF, RAMP_CLAY};
    MasonryBlock book = block_at(at, 8, 48, 2);
    if (book.y >= 42 || (at.x + 4) % at.width < 8)
        return beam(at);
    int top = 11 + (int)(12 * random_offset(book.number, 1));
    if (book.y < top)
        return ramp_index(RAMP_WOOD, 0.08);
    if (book.x > 0 && (book.y == top + 4 || book.y == 37))
        return ramp_index(RAMP_OCHRE, 0.7);
    return ramp_index(BINDINGS[(int)(5 * (random_offset(book.number, 2) + 0.5))],
                      0.5 + block_tone(book, 0.3, 0.3));
}

/* A framed chart of some islands, with lines that spread from a compass. */
static uint8_t chart(TexelPosition at)
{
    int inset = texel_inset(at, 0, 0, at.width, at.height);
    if (inset < 5)
        return inset == 4 ? brass(at) : beam(at);
    double land = fractal_noise(at, 32, 32) + 0.2 * (at.x - 80) / 64, x = at.x - 34, y = at.y - 58;
    if (fabs(land) < 0.012 || inset == 9)
        return ramp_index(RAMP_WOOD, 0.5);
    if (land > 0 && inset > 9)
        return ramp_index(RAMP_OCHRE, 0.9 - land);
    bool on_line =
        fabs(remainder(atan2(y, x), M_PI / 4)) * hypot(x, y) < 0.6 || fabs(hypot(x, y) - 12) < 0.6;
    return ramp_index(RAMP_SAND, on_line ? 0.5 : 0.95 - 0.25 * exp(-20 * fabs(land)));
}

static uint8_t embers(TexelPosition at)
{
    VoronoiCell coal = voronoi_at(at, 8, 8);
    return coal.inset > 0.3 ? ramp_index(RAMP_GREY, 0.12)
                            : ramp_index(RAMP_FIRE, 0.6 - 2 * coal.inset);
}

/* The rings of the beacon's lens. */
static uint8_t lens(TexelPosition at)
{
    double radius = hypot(at.x - 15.5, (at.y - 31.5) * 0.8);
    return ramp_index(RAMP_FIRE, 1.08 - radius / 70 + 0.08 * cos(radius * 1.3));
}

/* A lantern's pane in its frame. */
static uint8_t pane(TexelPosition at, PaletteRamp glass)
{
    return texel_inset(at, 0, 0, 16, 32) < 1 || at.y == 5
               ? iron(at)
               : ramp_index(glass, 1.15 - hypot(at.x - 7.5, (at.y - 19) / 1.8) / 11 +
                                       0.1 * white_noise(at));
}

/* This pane is not fullbright, and so takes the colour of a lamp and goes out with it. */
static uint8_t clear_lamp(TexelPosition at)
{
    return pane(at, RAMP_LIME);
}

static uint8_t amber_lamp(TexelPosition at)
{
    return pane(at, RAMP_FIRE);
}

static uint8_t red_lamp(TexelPosition at)
{
    return pane(at, RAMP_RED_GLASS);
}

static uint8_t green_lamp(TexelPosition at)
{
    return pane(at, RAMP_GREEN_GLASS);
}

static uint8_t blue_lamp(TexelPosition at)
{
    return pane(at, RAMP_BLUE_GLASS);
}

const ProceduralTexture JOINERY_TEXTURES[] = {
    {"planks", 128, 128, planks},
    {"beam", 64, 32, beam},
    {"wainscot", 64, 80, wainscot},
    {"iron", 32, 32, iron},
    {"brass", 16, 16, brass},
    {"red_paint", 32, 32, red_paint},
    {"barrel", 64, 64, barrel},
    {"door", 64, 128, door},
    {"window", 128, 96, window},
    {"oculus", 64, 64, oculus},
    {"{leads", 64, 120, leads},
    {"red_glass", 32, 32, red_glass},
    {"gold_glass", 32, 32, gold_glass},
    {"blue_glass", 32, 32, blue_glass},
    {"smoked", 64, 64, smoked},
    {"curtain", 64, 64, curtain},
    {"rug", 160, 128, rug},
    {"books", 128, 96, books},
    {"chart", 128, 96, chart},
    {"embers", 32, 32, embers},
    {"lens", 32, 64, lens},
    {"clear_lamp", 16, 32, clear_lamp},
    {"amber_lamp", 16, 32, amber_lamp},
    {"red_lamp", 16, 32, red_lamp},
    {"green_lamp", 16, 32, green_lamp},
    {"blue_lamp", 16, 32, blue_lamp},
    {0},
};
