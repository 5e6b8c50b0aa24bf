#include "data/import/quake/textures/sky.h"

#include <string.h>

#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

bool quake_sky_is_layered(const char *name, int width, int height)
{
    return strncmp(basename(name), "sky", 3) == 0 && width == 2 * height;
}

/* Adds the one or two layers of a scrolling sky. The back layer goes first. */
static void add_layers(Scene *scene, const char *name, const SceneTexture *image)
{
    int layers = quake_sky_is_layered(name, image->width, image->height) ? 2 : 1;
    SceneTexture both = image_resample(image, name, layers * SKY_SIZE, SKY_SIZE);
    for (int layer = layers - 1; layer >= 0; layer--) {
        SceneTexture sky = texture_create(name, SKY_SIZE, SKY_SIZE);
        for (int i = 0; i < SKY_SIZE * SKY_SIZE; i++) {
            SceneTexel texel =
                both.texels[i / SKY_SIZE * both.width + layer * SKY_SIZE + i % SKY_SIZE];
            bool is_hole = texel.kind == TEXEL_CLEAR && layer < layers - 1;
            sky.texels[i] = (SceneTexel){texel.colour, is_hole ? TEXEL_CLEAR : TEXEL_PLAIN};
        }
        arrput(scene->textures, sky);
    }
    texture_free(&both);
}

/* Adds a still panorama, which goes twice round the horizon. */
static void add_skyline(Scene *scene, const char *name, const SceneTexture *image)
{
    int width = texture_side_for(image->width);
    arrput(scene->textures, image_resample(image, name, width, texture_side_for(width / 4)));
    scene->panorama_width = 2 * width;
    scene->sky_is_skyline = true;
}

void quake_sky_add(Scene *scene, const char *name, const SceneTexture *image)
{
    scene->sky_texture = COUNT(scene->textures);
    if (!image->texels)
        arrput(scene->textures, texture_default_sky());
    else if (image->width == 4 * image->height && image->height >= SKY_SIZE)
        add_skyline(scene, name, image);
    else
        add_layers(scene, name, image);
    if (!scene->panorama_width) {
        scene->textures[scene->sky_texture].motion = MOTION_SCROLLS;
        scene->textures[scene->sky_texture].next = COUNT(scene->textures) - 1;
    }
}
