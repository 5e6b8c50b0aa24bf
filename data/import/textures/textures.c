#include "data/import/textures/textures.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/base/noise.h"

SceneTexture texture_create(const char *name, int width, int height)
{
    SceneTexel *texels = calloc((size_t)width * height, sizeof *texels);
    if (!texels)
        abort();
    return (SceneTexture){strdup(name), width, height, .texels = texels};
}

void texture_free(SceneTexture *texture)
{
    free(texture->name);
    free(texture->texels);
}

int texture_side_for(int size)
{
    return int_min((size + TEXTURE_GRAIN - 1) / TEXTURE_GRAIN * TEXTURE_GRAIN, TEXTURE_SIZE_LIMIT);
}

SceneTexture texture_placeholder(const char *name)
{
    enum { SIZE = 64, SQUARE = 32 };
    SceneTexture texture = texture_create(name, SIZE, SIZE);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            bool on_line = x % SQUARE == 0 || y % SQUARE == 0;
            uint8_t grey = on_line ? 72 : x / SQUARE == y / SQUARE ? 116 : 100;
            texture.texels[y * SIZE + x].colour = (Rgb){grey, grey, grey};
        }
    }
    return texture;
}

SceneTexture texture_default_sky(void)
{
    SceneTexture texture = texture_create("sky", SKY_SIZE, SKY_SIZE);
    for (int y = 0; y < SKY_SIZE; y++) {
        for (int x = 0; x < SKY_SIZE; x++) {
            double noise = noise_fractal((double)x / SKY_SIZE, (double)y / SKY_SIZE, 4, 4, 0);
            double cloud = fmin(fmax((noise - 0.5) * 4, 0), 1);
            texture.texels[y * SKY_SIZE + x].colour =
                (Rgb){(uint8_t)(104 + 128 * cloud), (uint8_t)(148 + 88 * cloud),
                      (uint8_t)(212 + 30 * cloud)};
        }
    }
    return texture;
}

SceneTexture texture_default_environment(void)
{
    SceneTexture texture = texture_create("environment", SKY_SIZE, SKY_SIZE);
    for (int y = 0; y < SKY_SIZE; y++) {
        for (int x = 0; x < SKY_SIZE; x++) {
            double noise = noise_fractal((double)x / SKY_SIZE, (double)y / SKY_SIZE, 4, 4, 0);
            double height = 1 - 2.0 * y / SKY_SIZE + 0.3 * (noise - 0.5);
            double fade = fmin(fabs(height) + 0.5 * noise, 1);
            texture.texels[y * SKY_SIZE + x].colour =
                height > 0 ? (Rgb){(uint8_t)(255 - 150 * fade), (uint8_t)(255 - 105 * fade),
                                   (uint8_t)(255 - 35 * fade)}
                           : (Rgb){(uint8_t)(40 + 140 * fade), (uint8_t)(32 + 120 * fade),
                                   (uint8_t)(28 + 90 * fade)};
        }
    }
    return texture;
}

bool texture_has_holes(const SceneTexture *texture)
{
    for (int i = 0; i < texture->width * texture->height; i++)
        if (texture->texels[i].kind == TEXEL_CLEAR)
            return true;
    return false;
}
