#include "data/import/textures.h"

#include <stdlib.h>
#include <string.h>

#include "data/import/noise.h"

SceneTexture texture_create(const char *name, int width, int height)
{
    SceneTexel *texels = calloc((size_t)width * height, sizeof *texels);
    if (!texels)
        abort();
    return (SceneTexture){strdup(name), width, height, texels};
}

SceneTexture texture_stand_in(const char *name)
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
            double noise = noise_layers((double)x / SKY_SIZE, (double)y / SKY_SIZE, 4, 4, 0);
            double cloud = fmin(fmax((noise - 0.5) * 4, 0), 1);
            texture.texels[y * SKY_SIZE + x].colour =
                (Rgb){(uint8_t)(104 + 128 * cloud), (uint8_t)(148 + 88 * cloud),
                      (uint8_t)(212 + 30 * cloud)};
        }
    }
    return texture;
}
