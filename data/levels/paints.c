#include "data/levels/paints.h"

#include <math.h>
#include <stdlib.h>

#include "data/import/noise.h"
#include "data/levels/inks.h"

enum { SIZE = 128 }; /* of most textures; their noise repeats at this */

/* These three are centred on 0, and reach 0.5 either way. */
static double speckle(int x, int y)
{
    return noise_at(x, y, 0) - 0.5;
}

static double mottle(int x, int y, int across, int down)
{
    return noise_layers((double)x / SIZE, (double)y / SIZE, across, down, across + down) - 0.5;
}

static double chance(int item, int seed)
{
    return noise_at(item, seed, 1) - 0.5;
}

/* One block of a wall or floor, as seen from a texel in it. */
typedef struct Block {
    int x, y; /* from its top left */
    int number;
    bool in_joint;
    double relief; /* its edges catch light from the top left */
} Block;

/* Every second course is moved along by `stagger`. */
static Block block_at(int x, int y, int width, int height, int stagger)
{
    int course = y / height;
    x = (x + course % 2 * stagger) % SIZE;
    Block block = {x % width, y % height, course * SIZE + x / width, false, 0};
    block.in_joint = block.x == 0 || block.y == 0;
    block.relief = (block.x == 1 || block.y == 1) - (block.x == width - 1 || block.y == height - 1);
    return block;
}

/* How a block's tone differs from its material's. */
static double block_tone(Block block, double variety)
{
    return block.in_joint ? -0.3 : 0.09 * block.relief + variety * chance(block.number, 0);
}

static double stone_grain(int x, int y)
{
    return 0.26 * mottle(x, y, 8, 8) + 0.08 * speckle(x, y);
}

static uint8_t limewash(int x, int y)
{
    return ink(RAMP_LIME, 0.76 + 0.24 * mottle(x, y, 4, 3) + 0.07 * speckle(x, y));
}

static uint8_t ashlar(int x, int y)
{
    return ink(RAMP_SAND, 0.7 + block_tone(block_at(x, y, 32, 16, 16), 0.2) + stone_grain(x, y));
}

static uint8_t dressed(int x, int y)
{
    return ink(RAMP_SAND, 0.84 + 0.8 * stone_grain(x, y));
}

/* Large flags, some of them quartered, with moss in the joints. */
static uint8_t paving(int x, int y)
{
    Block block = block_at(x, y, 32, 32, 16);
    if (chance(block.number, 1) > 0.2)
        block = block_at(x, y, 16, 16, 0);
    if (block.in_joint && mottle(x, y, 3, 3) > 0.05)
        return ink(RAMP_LEAF, 0.45 + 0.3 * speckle(x, y));
    return ink(RAMP_SAND, 0.62 + block_tone(block, 0.2) + stone_grain(x, y));
}

static uint8_t chequer(int x, int y)
{
    Block block = block_at(x, y, 32, 32, 0);
    double tone = 0.7 * block_tone(block, 0.15) + stone_grain(x, y);
    return (x / 32 + y / 32) % 2 ? ink(RAMP_SLATE, 0.6 + tone) : ink(RAMP_LIME, 0.55 + tone);
}

static uint8_t brick(int x, int y)
{
    Block block = block_at(x, y, 16, 8, 8);
    return block.in_joint ? ink(RAMP_SAND, 0.35 + stone_grain(x, y))
                          : ink(RAMP_CLAY, 0.5 + block_tone(block, 0.3) + stone_grain(x, y));
}

static uint8_t rubble(int x, int y)
{
    int wobbly_x = x + SIZE + (int)lround(9 * mottle(x, y, 6, 8));
    int wobbly_y = y + SIZE + (int)lround(9 * mottle(x, y, 8, 5));
    Block block = block_at(wobbly_x % SIZE, wobbly_y % SIZE, 32, 16, 13);
    return ink(RAMP_GREY, 0.52 + block_tone(block, 0.2) + stone_grain(x, y));
}

static uint8_t roof_tiles(int x, int y)
{
    Block block = block_at(x, y, 16, 32, 0);
    double curve = 0.42 * sin(M_PI * block.x / 16) - 0.3 * exp(-block.y / 2.5);
    return ink(RAMP_CLAY, 0.36 + curve + 0.22 * chance(block.number, 0) + 0.6 * stone_grain(x, y));
}

static double wood_grain(int x, int y)
{
    return 0.42 * mottle(x, y, 24, 2) + 0.05 * speckle(x, y);
}

static double plank_tone(int x, int y)
{
    Block block = block_at(y, x, SIZE, 16, 48);
    return block_tone(block, 0.18) + wood_grain(x, y + 37 * block.number);
}

static uint8_t planks(int x, int y)
{
    return ink(RAMP_WOOD, 0.66 + plank_tone(x, y));
}

static uint8_t beam(int x, int y)
{
    return ink(RAMP_WOOD, 0.46 + wood_grain(x, y));
}

static uint8_t iron(int x, int y)
{
    return ink(RAMP_SLATE, 0.28 + stone_grain(x, y));
}

/* Two riveted iron bands in every 64 texels. */
static uint8_t banded(int x, int y, uint8_t between)
{
    int across = (y + 18) % 32;
    if (across > 3)
        return between;
    bool is_rivet = x % 8 == 4 && across == 1;
    return is_rivet ? ink(RAMP_SLATE, 0.8) : iron(x, y);
}

static uint8_t barrel(int x, int y)
{
    return banded(x, y + 8, ink(RAMP_WOOD, 0.6 + plank_tone(2 * x, y)));
}

static uint8_t door(int x, int y)
{
    return banded(x, y, ink(RAMP_TEAL, 0.55 + 0.8 * plank_tone(x, y)));
}

static uint8_t shutter(int x, int y)
{
    bool in_frame = (x + 3) % 32 < 6 || (y + 3) % 32 < 6;
    return ink(RAMP_TEAL, (in_frame ? 0.62 : 0.3 + 0.12 * (y % 4)) + 0.4 * wood_grain(x, y));
}

static uint8_t red_paint(int x, int y)
{
    return ink(RAMP_RED, 0.72 + 0.25 * mottle(x, y, 8, 2) + 0.05 * speckle(x, y));
}

static uint8_t grass(int x, int y)
{
    if (speckle(y, x) > 0.496)
        return ink(RAMP_LIME, 1);
    return ink(RAMP_LEAF, 0.62 + 0.4 * mottle(x, y, 4, 4) + 0.25 * speckle(x, y));
}

static uint8_t leaves(int x, int y)
{
    return ink(RAMP_LEAF, 0.42 + 0.9 * mottle(x, y, 24, 12) + 0.2 * speckle(x, y));
}

static uint8_t sea(int x, int y)
{
    double swell = mottle(x, y, 6, 14);
    return ink(RAMP_SEA, 0.48 + 0.4 * swell + 2 * fmax(swell - 0.2, 0));
}

static uint8_t pool(int x, int y)
{
    return ink(RAMP_TEAL, 0.5 + 0.3 * exp(-14 * fabs(mottle(x, y, 8, 8))));
}

/* Made for 128 by 64 texels. */
static uint8_t rug(int x, int y)
{
    int inset = int_min(int_min(x, SIZE - 1 - x), int_min(y, 63 - y));
    int diamond = abs((x + 16) % 32 - 16) + abs((y + 16) % 32 - 16);
    double wear = 0.5 * stone_grain(x, y);
    if (inset == 2 || inset == 9 || (inset > 9 && (diamond == 11 || diamond < 3)))
        return ink(RAMP_OCHRE, 0.68 + wear);
    if (inset > 2 && (inset < 9 || diamond < 8))
        return ink(RAMP_SEA, (inset < 9 && (x + y) / 3 % 2 ? 0.3 : 0.1) + wear);
    return ink(RAMP_RED, 0.5 + wear);
}

static uint8_t books(int x, int y)
{
    static const Ramp BINDINGS[] = {RAMP_RED, RAMP_TEAL, RAMP_WOOD, RAMP_LEAF, RAMP_SAND};
    Block book = block_at(x, y, 4, 32, 0);
    if (book.y >= 28 || (x + 2) % 64 < 4)
        return beam(y, x);
    int top = 9 + (int)(10 * chance(book.number, 1));
    if (book.y < top)
        return ink(RAMP_WOOD, 0.1);
    if (book.y == top + 3 && book.x > 0)
        return ink(RAMP_OCHRE, 0.8);
    return ink(BINDINGS[(int)(5 * (chance(book.number, 2) + 0.5))], 0.5 + block_tone(book, 0.3));
}

/* Hottest at the bottom of every 32 texels. */
static uint8_t fire(int x, int y)
{
    return ink(RAMP_FIRE, 0.3 + 0.6 * y / 32 + 0.9 * mottle(x, y, 24, 6));
}

/* A pane of 16 texels in an iron frame. */
static uint8_t pane(int x, int y, Ramp glass)
{
    if (x == 0 || x == 15 || y == 0 || y == 15)
        return iron(x, y);
    return ink(glass, 1.15 - hypot(x - 7.5, y - 8.5) / 11 + 0.1 * speckle(x, y));
}

static uint8_t amber_lamp(int x, int y)
{
    return pane(x, y, RAMP_FIRE);
}

static uint8_t red_lamp(int x, int y)
{
    return pane(x, y, RAMP_RED_GLASS);
}

static uint8_t green_lamp(int x, int y)
{
    return pane(x, y, RAMP_GREEN_GLASS);
}

static uint8_t blue_lamp(int x, int y)
{
    return pane(x, y, RAMP_BLUE_GLASS);
}

/* Clouds in the left half, where 0 is clear, and the blue behind them in the right. */
static uint8_t sky(int x, int y)
{
    if (x >= SIZE)
        return ink(RAMP_SKY, 0.12 + 0.12 * mottle(x, y, 2, 2));
    double cloud = 3.4 * mottle(x, y, 3, 4);
    return cloud > 0 ? ink(RAMP_SKY, 0.15 + cloud) : 0;
}

static uint8_t clip(int x, int y)
{
    return ink(RAMP_RED, (x + y) / 8 % 2 ? 0.9 : 0.4);
}

const Paint PAINTS[] = {
    {"limewash", SIZE, SIZE, limewash},
    {"ashlar", SIZE, SIZE, ashlar},
    {"dressed", SIZE, SIZE, dressed},
    {"paving", SIZE, SIZE, paving},
    {"chequer", SIZE, SIZE, chequer},
    {"brick", SIZE, 64, brick},
    {"rubble", SIZE, SIZE, rubble},
    {"roof_tiles", SIZE, SIZE, roof_tiles},
    {"planks", SIZE, SIZE, planks},
    {"beam", SIZE, SIZE, beam},
    {"iron", SIZE, SIZE, iron},
    {"barrel", 64, 64, barrel},
    {"door", 64, SIZE, door},
    {"shutter", 32, 32, shutter},
    {"red_paint", SIZE, SIZE, red_paint},
    {"grass", SIZE, SIZE, grass},
    {"leaves", SIZE, SIZE, leaves},
    {"sea", SIZE, SIZE, sea},
    {"*pool", SIZE, SIZE, pool},
    {"rug", SIZE, 64, rug},
    {"books", SIZE, 96, books},
    {"fire", SIZE, 32, fire},
    {"amber_lamp", 16, 16, amber_lamp},
    {"red_lamp", 16, 16, red_lamp},
    {"green_lamp", 16, 16, green_lamp},
    {"blue_lamp", 16, 16, blue_lamp},
    {"sky_fair", 2 * SIZE, SIZE, sky},
    {"clip", 16, 16, clip},
    {0},
};
