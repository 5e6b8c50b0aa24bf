#include "render/light/fill.h"

/* The dither moves a shade by less than this either way: one row of the shade table in all. */
enum { DITHER_REACH = 2, SHADE_ONE = 1 << 2 * LIGHT_SHIFT_MOST };

void filler_init(Filler *filler, const Level *level, const Kernel *kernel)
{
    /* Bayer's matrix. It lies on the texels, so it does not crawl when the eye moves. */
    static const int8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    filler->level = level;
    filler->kernel = kernel;
    palette_set(&filler->albedo, level->colours->texel, false);
    for (int y = 0; y < DITHER_ROWS; y++)
        for (int x = 0; x < DITHER_PITCH; x++)
            filler->dither[y][x] = (2 * bayer[y % 4][x % 4] - 15) * DITHER_REACH * SHADE_ONE / 16;
}

static uint32_t exposed(const Colours *colours, uint32_t total)
{
    int32_t whole = int_clamp((int32_t)total >> TOTAL_FRACTION_BITS, 0, EXPOSURE_SIZE - 1);
    return (uint32_t)int_clamp(colours->exposure[whole], DITHER_REACH, 255 - DITHER_REACH);
}

/* `samples` are those to set, and `totals` is NULL for a surface that shows as it was painted. */
static void expose(uint32_t *shades, Rect samples, const Total *totals, int32_t columns, const Colours *colours)
{
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        for (int32_t column = samples.left; column < samples.right; column++) {
            uint32_t shade = SHADE_PLAIN * 0x010101U;
            if (totals) {
                const Total *total = &totals[row * columns + int_min(column, columns - 1)];
                shade = exposed(colours, total->channel[0]) << 16 | exposed(colours, total->channel[1]) << 8 |
                        exposed(colours, total->channel[2]);
            }
            shades[row * SHADE_PITCH + column] = shade | (uint32_t)(((shade ^ shade >> 8) & 0xFFFF) != 0) << 24;
        }
    }
}

static void use_texture(Lighting *job, const Level *level, const Surface *surface, int32_t mip)
{
    const Texture *texture = &level->textures[surface->texture];
    job->texture = &level->texels[texture->first_texel + texture_mip_offset(texture, mip)];
    job->texture_width = texture->width >> mip;
    job->texture_height = texture->height >> mip;
    job->texture_x = surface->texel_x >> mip;
    job->texture_y = surface->texel_y >> mip;
}

void filler_run(const Filler *filler, uint8_t *texels, const Refill *refill, Lamps *lamps, ViewMode mode)
{
    static const int32_t no_dither[DITHER_ROWS][DITHER_PITCH];
    static const uint8_t white[LIGHTING_GRAIN * LIGHTING_GRAIN]; /* texel 0 */
    const Level *level = filler->level;
    const Surface *surface = &level->surfaces[refill->surface];
    const bool lit = surface->kind == SURFACE_LIT && mode != VIEW_UNLIT;
    const Total *totals = lit ? lamps_totals(lamps, refill->surface) : NULL;
    uint32_t shades[SHADE_PITCH * SHADE_PITCH];
    Lighting job = {.texels = texels + refill->first_texel,
                    .texture = white,
                    .texture_width = LIGHTING_GRAIN,
                    .texture_height = LIGHTING_GRAIN,
                    .shades = shades,
                    .shift = surface->light_shift - refill->mip,
                    .dither = lit ? filler->dither[0] : no_dither[0],
                    .albedo = &filler->albedo,
                    .colours = level->colours};
    if (!lit || mode != VIEW_LIGHT)
        use_texture(&job, level, surface, refill->mip);

    const Rect all = refill->wanted;
    const Rect kept = rect_is_empty(refill->kept) ? (Rect){all.left, all.top, all.right, all.top} : refill->kept;
    const Rect parts[] = {{all.left, all.top, all.right, kept.top},
                          {all.left, kept.top, kept.left, kept.bottom},
                          {kept.right, kept.top, all.right, kept.bottom},
                          {all.left, kept.bottom, all.right, all.bottom}};
    for (int i = 0; i < 4; i++) {
        Rect part = parts[i];
        if (rect_is_empty(part))
            continue;
        Rect samples = {(part.left & -LIGHTING_GRAIN) >> job.shift, part.top >> job.shift,
                        (((part.right - 1) | (LIGHTING_GRAIN - 1)) >> job.shift) + 2,
                        ((part.bottom - 1) >> job.shift) + 2};
        expose(shades, samples, totals, surface_sample_columns(surface), level->colours);
        filler->kernel->light_texels(&job, part);
    }
}
