#include "data/bake/colour/texel_palette.h"

#include <stdlib.h>

#include "data/bake/colour/quantizer.h"

enum {
    OPAQUE_LIMIT = CLEAR_TEXEL, /* how many palette entries are not the clear texel */
    GLOWING_SHARE = 32,         /* entries kept for glowing colours, if not all colours fit */
    SAMPLES_A_TEXTURE = 4096,
    CACHE_BITS = 16,
};

#define MOST_OVERGLOW 0.15F /* how much lighter, in Oklab, a texel may be made so that it glows */

static const Rgb WHITE = {255, 255, 255}, CLEAR_COLOUR = {12, 12, 12};

/* The distinct colours of one TexelKind. Collecting stops once `count` is past OPAQUE_LIMIT. */
typedef struct ColourSet {
    Rgb colours[OPAQUE_LIMIT + 1];
    int count;
} ColourSet;

struct TexelFinder {
    OklabPalette palette[2]; /* by TexelKind: plain and glowing */
    uint32_t first_glowing;
    uint32_t keys[1 << CACHE_BITS]; /* a direct-mapped cache, from key_of() to `answers` */
    uint8_t answers[1 << CACHE_BITS];
};

/* Packs a texel's kind and colour into a key. No key is 0, which marks an empty slot. */
static uint32_t key_of(SceneTexel texel)
{
    return (texel.kind + 1U) << 24 | texel.colour.red << 16 | texel.colour.green << 8 |
           texel.colour.blue;
}

static uint32_t slot_of(uint32_t key)
{
    return key * 0x9e3779b1U >> (32 - CACHE_BITS);
}

static void colour_set_add(ColourSet *set, Rgb colour)
{
    if (set->count > OPAQUE_LIMIT)
        return;
    for (int i = 0; i < set->count; i++)
        if (memcmp(&set->colours[i], &colour, sizeof colour) == 0)
            return;
    set->colours[set->count++] = colour;
}

static void collect_colours(ColourSet by_kind[2], const SceneTexture *const *textures)
{
    uint32_t *recent = calloc(1 << CACHE_BITS, sizeof *recent);
    FOR_EACH (texture, textures)
        for (int i = 0; i < (*texture)->width * (*texture)->height; i++) {
            SceneTexel texel = (*texture)->texels[i];
            uint32_t key = key_of(texel);
            if (recent[slot_of(key)] != key && texel.kind != TEXEL_CLEAR)
                colour_set_add(&by_kind[texel.kind], texel.colour);
            recent[slot_of(key)] = key;
        }
    free(recent);
}

/* Quantizes a set down to `limit` colours. Each texture counts the same, whatever its size. */
static void reduce(ColourSet *set, const SceneTexture *const *textures, TexelKind kind, int limit)
{
    if (set->count <= limit)
        return;
    Quantizer quantizer = {0};
    int fixed = kind == TEXEL_PLAIN; /* WHITE_TEXEL is kept as it is */
    quantizer_add(&quantizer, set->colours[0], 1e-6F);
    FOR_EACH (texture, textures) {
        int area = (*texture)->width * (*texture)->height, stride = area / SAMPLES_A_TEXTURE | 1;
        for (int i = 0; i < area; i += stride)
            if ((*texture)->texels[i].kind == kind)
                quantizer_add(&quantizer, (*texture)->texels[i].colour,
                              (float)stride / (float)area);
    }
    set->count = quantizer_fit(&quantizer, set->colours, fixed, limit);
    quantizer_free(&quantizer);
}

int texel_palette_choose(Colours *colours, const SceneTexture *const *textures)
{
    ColourSet by_kind[2] = {{.colours = {[WHITE_TEXEL] = WHITE}, .count = 1}};
    ColourSet *plain = &by_kind[TEXEL_PLAIN], *glowing = &by_kind[TEXEL_GLOWING];
    collect_colours(by_kind, textures);
    reduce(glowing, textures, TEXEL_GLOWING, int_max(OPAQUE_LIMIT - plain->count, GLOWING_SHARE));
    reduce(plain, textures, TEXEL_PLAIN, OPAQUE_LIMIT - glowing->count);

    colours->first_glowing = OPAQUE_LIMIT - glowing->count;
    memcpy(colours->texel, plain->colours, plain->count * sizeof(Rgb));
    memcpy(colours->texel + colours->first_glowing, glowing->colours, glowing->count * sizeof(Rgb));
    colours->texel[CLEAR_TEXEL] = CLEAR_COLOUR;
    return plain->count;
}

TexelFinder *texel_finder_create(const Colours *colours, int plain_count)
{
    TexelFinder *finder = calloc(1, sizeof *finder);
    finder->first_glowing = colours->first_glowing;
    finder->palette[TEXEL_PLAIN] = oklab_palette_of(colours->texel, plain_count);
    finder->palette[TEXEL_GLOWING] = oklab_palette_of(colours->texel + colours->first_glowing,
                                                      OPAQUE_LIMIT - (int)colours->first_glowing);
    return finder;
}

/* A mip's glowing texel is often dimmer than any glowing colour in the palette. It then takes a
 * plain colour, so as not to brighten in the distance. */
static uint8_t nearest_texel(const TexelFinder *finder, SceneTexel texel)
{
    const OklabPalette *plain = &finder->palette[TEXEL_PLAIN],
                       *glowing = &finder->palette[TEXEL_GLOWING];
    Oklab colour = oklab_from_rgb(texel.colour);
    if (texel.kind == TEXEL_GLOWING) {
        int nearest = oklab_palette_nearest(glowing, colour);
        if (glowing->axis[0][nearest] - colour.axis[0] < MOST_OVERGLOW)
            return (uint8_t)(finder->first_glowing + nearest);
    }
    return (uint8_t)oklab_palette_nearest(plain, colour);
}

uint8_t texel_finder_find(TexelFinder *finder, SceneTexel texel)
{
    if (texel.kind == TEXEL_CLEAR)
        return CLEAR_TEXEL;
    uint32_t key = key_of(texel), slot = slot_of(key);
    if (finder->keys[slot] != key) {

        finder->keys[slot] = key;
        finder->answers[slot] = nearest_texel(finder, texel);
    }
    return finder->answers[slot];
}
