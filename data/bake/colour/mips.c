#include "data/bake/colour/mips.h"

/* The sum over a square of the full-size texture: its linear light, and how many texels are of each
 * kind. */
typedef struct TexelSum {
    float light[3];
    float glow; /* the part of the three channels' sum that comes from glowing texels */
    int opaque, glowing;
} TexelSum;

static TexelSum texel_sum_of(SceneTexel texel)
{
    if (texel.kind == TEXEL_CLEAR)
        return (TexelSum){0};
    TexelSum sum = {{srgb_to_linear(texel.colour.red), srgb_to_linear(texel.colour.green),
                     srgb_to_linear(texel.colour.blue)},
                    .opaque = 1,
                    .glowing = texel.kind == TEXEL_GLOWING};
    sum.glow = sum.glowing ? sum.light[0] + sum.light[1] + sum.light[2] : 0;
    return sum;
}

/* The mip texel for a square of `area` texels. It glows if a quarter of them do and those give most
 * of the light, so that a thin bright line neither vanishes in the distance nor swells. */
static SceneTexel texel_of(const TexelSum *sum, int area)
{
    if (2 * sum->opaque < area)
        return (SceneTexel){.kind = TEXEL_CLEAR};
    const float *light = sum->light;
    float each = 1 / (float)sum->opaque;
    bool glows = 4 * sum->glowing >= sum->opaque && 2 * sum->glow >= light[0] + light[1] + light[2];
    return (SceneTexel){{srgb_from_linear(light[0] * each), srgb_from_linear(light[1] * each),
                         srgb_from_linear(light[2] * each)},
                        glows ? TEXEL_GLOWING : TEXEL_PLAIN};
}

static void texel_sum_add(TexelSum *sum, const TexelSum *part)
{
    for (int c = 0; c < 3; c++)
        sum->light[c] += part->light[c];
    sum->glow += part->glow;
    sum->opaque += part->opaque;
    sum->glowing += part->glowing;
}

/* Writes every mip of one tile of TEXTURE_GRAIN texels a side, which is one texel of the last
 * mip. */
static void write_tile(const SceneTexture *texture, int left, int top, TexelFinder *finder,
                       uint8_t *const mips[MIP_COUNT])
{
    TexelSum sums[MIP_COUNT][TEXTURE_GRAIN / 2][TEXTURE_GRAIN / 2] = {0};
    for (int y = 0; y < TEXTURE_GRAIN; y++)
        for (int x = 0; x < TEXTURE_GRAIN; x++) {
            int at = (top + y) * texture->width + left + x;
            TexelSum sum = texel_sum_of(texture->texels[at]);
            texel_sum_add(&sums[0][y / 2][x / 2], &sum);
            mips[0][at] = texel_finder_find(finder, texture->texels[at]);
        }
    for (int mip = 1; mip < MIP_COUNT; mip++)
        for (int y = 0; y < TEXTURE_GRAIN >> mip; y++)
            for (int x = 0; x < TEXTURE_GRAIN >> mip; x++) {
                const TexelSum *sum = &sums[mip - 1][y][x];
                texel_sum_add(&sums[mip][y / 2][x / 2], sum);
                mips[mip][((top >> mip) + y) * (texture->width >> mip) + (left >> mip) + x] =
                    texel_finder_find(finder, texel_of(sum, 1 << 2 * mip));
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
            TexelSum sum = {0};
            for (int i = 0; i < 4; i++) {
                TexelSum part =
                    texel_sum_of(texture->texels[(2 * y + i / 2) * pitch + 2 * x + i % 2]);
                texel_sum_add(&sum, &part);
            }
            texture->texels[y * texture->width + x] = texel_of(&sum, 4);
        }
}
