#include "data/bake/shrink.h"

#include "data/bake/colour/mips.h"

enum { TINT_STEPS = 6 }; /* colours that are alike to one part in this are one tint */

/* Steady lamps of one tint, which are baked as one lamp. `colour` is the sum of their colours,
 * weighted by brightness. */
typedef struct FoldedLamps {
    uint32_t key;
    SceneLamp *lamps;
    Point colour;
    double weight;
} FoldedLamps;

/* Moves the brightness of a dim colour out of it, so that its brightest channel is 1. A linear
 * lamp keeps its `reach`, so the light is the same. */
static SceneLamp with_full_colour(SceneLamp lamp)
{
    double brightest = fmax(fmax(lamp.colour.x, lamp.colour.y), fmax(lamp.colour.z, 1e-6));
    lamp.colour = point_scale(lamp.colour, 1 / brightest);
    lamp.brightness *= brightest;
    return lamp;
}

static void add_to_fold(FoldedLamps **folds, SceneLamp lamp)
{
    uint32_t key = (lamp.brightness < 0) << 1 | (lamp.bounce > 0);
    for (int i = 0; i < 3; i++)
        key = key << 8 | (uint8_t)lrint(TINT_STEPS * lamp.colour.axis[i]);
    FoldedLamps *fold = *folds;
    while (fold < *folds + COUNT(*folds) && fold->key != key)
        fold++;
    if (fold == *folds + COUNT(*folds))
        *(fold = arraddnptr(*folds, 1)) = (FoldedLamps){.key = key};
    double weight = fmax(fabs(lamp.brightness), 1e-6);
    arrput(fold->lamps, lamp);
    fold->colour = point_along(fold->colour, lamp.colour, weight);
    fold->weight += weight;
}

static void fold_lamps(Scene *scene)
{
    SceneLamp *lamps = NULL;
    FoldedLamps *folds = NULL;
    bool is_steady = false;
    FOR_EACH (lamp, scene->lamps) {
        if (!lamp->is_copy)
            is_steady = lamp->kind == LAMP_POINT && !lamp->name && !lamp->style;
        if (is_steady)
            add_to_fold(&folds, with_full_colour(*lamp));
        else
            arrput(lamps, *lamp);
    }
    FOR_EACH (fold, folds) {
        FOR_EACH (lamp, fold->lamps) {
            lamp->colour = point_scale(fold->colour, 1 / fold->weight);
            lamp->is_copy = lamp != fold->lamps;
            arrput(lamps, *lamp);
        }
        arrfree(fold->lamps);
    }
    arrfree(folds);
    arrfree(scene->lamps);
    scene->lamps = lamps;
}

/* Chooses the textures to halve, in an array for the caller to free. Skies and ripples move by
 * whole texels, so they keep their size. */
static bool *choose_textures(const Scene *scene)
{
    bool *halved = ZEROS_FOR(scene->textures, bool);
    FOR_EACH (texture, scene->textures)
        halved[texture - scene->textures] =
            (texture->width | texture->height) % (2 * TEXTURE_GRAIN) == 0 &&
            (texture->motion == MOTION_NONE || texture->motion == MOTION_FRAMES);
    FOR_EACH (texture, scene->textures)
        if (texture->motion == MOTION_SCROLLS)
            halved[texture->next] = false;
    halved[scene->sky_texture] = false;
    return halved;
}

static void halve_mapping(Scene *scene, SceneSide *side)
{
    for (int axis = 0; axis < 2; axis++) {
        side->mapping[axis].gradient = point_scale(side->mapping[axis].gradient, 0.5);
        side->mapping[axis].offset *= 0.5;
    }
    if (side->stored_lightmap && scene->stored_lightmaps)
        scene->stored_lightmaps[side->stored_lightmap - 1].is_halved = true;
}

static void halve_textures(Scene *scene)
{
    bool *halved = choose_textures(scene);
    FOR_EACH (brush, scene->brushes)
        FOR_EACH (side, brush->sides)
            if ((side->kind == SIDE_KIND_LIT || side->kind == SIDE_KIND_UNSHADED) &&
                halved[side->texture])
                halve_mapping(scene, side);
    for (int i = 0; i < COUNT(scene->textures); i++)
        if (halved[i])
            mips_halve(&scene->textures[i]);
    free(halved);
}

void shrink_scene(Scene *scene)
{
    if (!scene->stored_lightmaps) /* stored light is folded, and names its lamps by number */
        fold_lamps(scene);
    halve_textures(scene);
    scene->lighting.is_coarse = true;
}
