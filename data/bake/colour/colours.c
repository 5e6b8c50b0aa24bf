/* The colour stage: converts textures to palette indices, and makes the tables that take a texel
 * and its light to a pixel. */
#include "data/bake/colour/exposure.h"
#include "data/bake/colour/mips.h"
#include "data/bake/colour/screen_palette.h"
#include "data/bake/common/stages.h"

enum { TEXEL_LIMIT = 1 << 29 };

/* Fills the colormap: the screen colour nearest to each texel under each shade of grey light. */
static void fill_shades(Colours *colours)
{
    OklabPalette screen = oklab_palette_of(colours->screen, CLEAR_PIXEL);
    for (int row = 0; row < SHADE_ROWS; row++) {
        /* Each row is made for the middle of its range of shades. The rows that start at black and
         * at SHADE_PLAIN are made for exactly those. */
        int shade = row << SHADE_ROW_SHIFT;
        shade += shade % SHADE_PLAIN ? 1 << (SHADE_ROW_SHIFT - 1) : 0;
        for (int texel = 0; texel < CLEAR_TEXEL; texel++) {
            Rgb colour = shaded_texel(colours, texel, (int[]){shade, shade, shade});
            colours->shade[row][texel] =
                (uint8_t)oklab_palette_nearest(&screen, oklab_from_rgb(colour));
        }
        colours->shade[row][CLEAR_TEXEL] = CLEAR_PIXEL;
    }
}

/* Stores how a texture is animated. One that is too large to be rippled or scrolled at run time
 * stands still. */
static void store_motion(Texture *stored, const SceneTexture **used, int index, const Scene *scene,
                         Report *report)
{
    const SceneTexture *texture = used[index];
    bool fits = texture->width <= PROCEDURAL_SIZE_LIMIT && texture->height <= PROCEDURAL_SIZE_LIMIT;
    stored->motion = fits || texture->motion == MOTION_FRAMES ? texture->motion : MOTION_NONE;
    if (stored->motion != texture->motion)
        report_warning(report, scene->path, 0,
                       "the texture %s has more than %d texels a side, so it stands still",
                       texture->name, PROCEDURAL_SIZE_LIMIT);
    stored->next = (uint16_t)index;
    for (int i = 0;
         texture->motion != MOTION_NONE && texture->motion != MOTION_RIPPLES && i < COUNT(used);
         i++)
        if (used[i] == &scene->textures[texture->next])
            stored->next = (uint16_t)i;
    if (texture->motion != MOTION_FRAMES)
        return;
    stored->frame_length =
        (uint16_t)fmin(fmax(round(1000 * texture->frame_seconds), 1), UINT16_MAX);
    stored->frame_count = 1;
    for (int i = texture->next; &scene->textures[i] != texture && stored->frame_count < 255;
         i = scene->textures[i].next)
        stored->frame_count++;
}

/* Gives 1 more than the index in `used` of what a pressed button shows instead of `texture`, or
 * 0. */
static uint32_t alternate_of(const SceneTexture *texture, const SceneTexture **used,
                             const Scene *scene)
{
    for (int i = 0; texture->alternate && i < COUNT(used); i++)
        if (used[i] == &scene->textures[texture->alternate - 1] &&
            used[i]->width == texture->width && used[i]->height == texture->height)
            return i + 1;
    return 0;
}

/* Adds `*texture` to `used`, with its later frames or its front layer, and renumbers it. `numbers`
 * maps an index in the scene to 1 more than that in `used`. */
static void keep(const Scene *scene, const SceneTexture ***used, int *numbers, uint16_t *texture)
{
    if (*texture == NO_TEXTURE)
        return;
    for (int i = *texture; !numbers[i];) {
        const SceneTexture *kept = &scene->textures[i];
        arrput(*used, kept);
        numbers[i] = COUNT(*used);
        i = kept->motion == MOTION_FRAMES || kept->motion == MOTION_SCROLLS ? kept->next : i;
    }
    *texture = (uint16_t)(numbers[*texture] - 1);
}

/* Gives the textures that are shown, as an stb_ds array, and renumbers them to match. */
static const SceneTexture **keep_used_textures(Draft *draft, const Scene *scene)
{
    const SceneTexture **used = NULL;
    int *numbers = ZEROS_FOR(scene->textures, int);
    FOR_EACH (surface, draft->surfaces) {
        if (surface->kind == SURFACE_SKY || surface->kind == SURFACE_SAMPLES)
            continue;
        int alternate = scene->textures[surface->texture].alternate;
        keep(scene, &used, numbers, &surface->texture);
        if (alternate && surface->mover_id && scene->movers[surface->mover_id - 1].alternates)
            keep(scene, &used, numbers, &(uint16_t){alternate - 1});
    }
    FOR_EACH (part, draft->parts)
        keep(scene, &used, numbers, &part->texture);
    FOR_EACH (instance, draft->instances)
        keep(scene, &used, numbers, &instance->environment);
    free(numbers);
    return used;
}

static bool store_textures(Draft *draft, const Scene *scene, const SceneTexture **used,
                           Report *report)
{
    int64_t area = 0;
    FOR_EACH (texture, used)
        area += (int64_t)(*texture)->width * (*texture)->height;
    if (area > TEXEL_LIMIT)
        return false;
    TexelFinder *finder =
        texel_finder_create(draft->colours, texel_palette_choose(draft->colours, used));
    for (int i = 0; i < COUNT(used); i++) {
        report_progress(report, "colours", 0.7 * i / COUNT(used));
        mips_add(draft, used[i], finder);
        Texture *stored = &arrlast(draft->textures);
        store_motion(stored, used, i, scene, report);
        stored->name = draft_add_name(draft, used[i]->name);
        stored->alternate = alternate_of(used[i], used, scene);
    }
    free(finder);
    return true;
}

bool bake_colours(Draft *draft, const Scene *scene, Report *report)
{
    const SceneTexture **used = keep_used_textures(draft, scene);
    bool fitted = store_textures(draft, scene, used, report);
    arrfree(used);
    if (!fitted)
        return report_error(report, "%s: its textures have more than %d texels; use smaller ones",
                            scene->path, TEXEL_LIMIT);

    exposure_choose(draft);
    screen_palette_choose(draft);
    fill_shades(draft->colours);
    report_progress(report, "colours", 1);
    return true;
}
