#include "data/bake/colour/mips.h"

/* A square of the full-size texture: its summed linear light, and how many texels of each kind. */
typedef struct Square {
    float light[3];
    float glow; /* the part of the three channels' sum that comes from glowing texels */
    int opaque, glowing;
} Square;

static Square square_of(SceneTexel texel)
{
    if (texel.kind == TEXEL_CLEAR)
        return (Square){0};
    Square square = {{srgb_to_linear(texel.colour.red), srgb_to_linear(texel.colour.green),
                      srgb_to_linear(texel.colour.blue)},
                     .opaque = 1,
                     .glowing = texel.kind == TEXEL_GLOWING};
    square.glow = square.glowing ? square.light[0] + square.light[1] + square.light[2] : 0;
    return square;
}

/* It glows if enough of it does and that gives most of its light, so that a thin bright line
 * neither vanishes in the distance nor swells. */
static SceneTexel texel_of(const Square *square, int area)
{
    if (2 * square->opaque < area)
        return (SceneTexel){.kind = TEXEL_CLEAR};
    const float *light = square->light;
    float each = 1 / (float)square->opaque;
    bool glows =
        4 * square->glowing >= square->opaque && 2 * square->glow >= light[0] + light[1] + light[2];
    return (SceneTexel){{srgb_from_linear(light[0] * each), srgb_from_linear(light[1] * each),
                         srgb_from_linear(light[2] * each)},
                        glows ? TEXEL_GLOWING : TEXEL_PLAIN};
}

static void square_add(Square *sum, const Square *part)
{
    for (int c = 0; c < 3; c++)
        sum->light[c] += part->light[c];
    sum->glow += part->glow;
    sum->opaque += part->opaque;
    sum->glowing += part->glowing;
}

/* Works through one tile of TEXTURE_GRAIN texels a side, which is one texel of the last mip. */
static void write_tile(const SceneTexture *texture, int left, int top, TexelFinder *finder,
                       uint8_t *const mips[MIP_COUNT])
{
    Square squares[MIP_COUNT][TEXTURE_GRAIN / 2][TEXTURE_GRAIN / 2] = {0};
    for (int y = 0; y < TEXTURE_GRAIN; y++)
        for (int x = 0; x < TEXTURE_GRAIN; x++) {
            int at = (top + y) * texture->width + left + x;
            Square square = square_of(texture->texels[at]);
            square_add(&squares[0][y / 2][x / 2], &square);
            mips[0][at] = texel_finder_find(finder, texture->texels[at]);
        }
    for (int mip = 1; mip < MIP_COUNT; mip++)
        for (int y = 0; y < TEXTURE_GRAIN >> mip; y++)
            for (int x = 0; x < TEXTURE_GRAIN >> mip; x++) {
                const Square *square = &squares[mip - 1][y][x];
                square_add(&squares[mip][y / 2][x / 2], square);
                mips[mip][((top >> mip) + y) * (texture->width >> mip) + (left >> mip) + x] =
                    texel_finder_find(finder, texel_of(square, 1 << 2 * mip));
            }
}

void mips_add(Draft *draft, const SceneTexture *texture, TexelFinder *finder)
{
    Texture stored = {COUNT(draft->texels), .width = texture->width, .height = texture->height};
    arrput(draft->textures, stored);
    uint8_t *texels = arraddnptr(draft->texels, texture_mip_offset(&stored, MIP_COUNT));
    uint8_t *mips[MIP_COUNT];
    for (int mip = 0; mip < MIP_COUNT; mip++)
        mips[mip] = texels + texture_mip_offset(&stored, mip);
    for (int top = 0; top < texture->height; top += TEXTURE_GRAIN)
        for (int left = 0; left < texture->width; left += TEXTURE_GRAIN)
            write_tile(texture, left, top, finder, mips);
}

void mips_halve(SceneTexture *texture)
{
    int pitch = texture->width;
    texture->width /= 2;
    texture->height /= 2;
    for (int y = 0; y < texture->height; y++)
        for (int x = 0; x < texture->width; x++) {
            Square sum = {0};
            for (int i = 0; i < 4; i++) {
                Square part = square_of(texture->texels[(2 * y + i / 2) * pitch + 2 * x + i % 2]);
                square_add(&sum, &part);
            }
            texture->texels[y * texture->width + x] = texel_of(&sum, 4);
        }
}
