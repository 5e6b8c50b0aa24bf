#include "render/light/fill.h"

#include "render/inks.h"

enum { SAMPLE_LIMIT = (SURFACE_SIZE_LIMIT >> LIGHT_SHIFT_LEAST) + 1, WHITE_TEXEL = 0 };

/* Bayer's matrix. It lies on the texels, so it does not crawl when the eye moves. */
static const uint8_t DITHER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

typedef struct Shade {
    int32_t channel[3];
} Shade;

static void repeat_texture(uint8_t *texels, const Level *level, const Surface *surface, int32_t mip)
{
    const Texture *texture = &level->textures[surface->texture];
    const uint8_t *source = &level->texels[texture->first_texel + texture_mip_offset(texture, mip)];
    const int32_t width = texture->width >> mip;
    int32_t v = surface->texel_y >> mip;
    for (int32_t y = 0; y < surface->height >> mip; y++, texels += TEXEL_PITCH) {
        int32_t u = surface->texel_x >> mip;
        for (int32_t x = 0; x < surface->width >> mip; u = 0) {
            int32_t run = int_min(width - u, (surface->width >> mip) - x);
            __builtin_memcpy(texels + x, source + v * width + u, (size_t)run);
            x += run;
        }
        v = v + 1 == texture->height >> mip ? 0 : v + 1;
    }
}

static void expose(Shade *shades, const Total *totals, int32_t count, const Colours *colours)
{
    for (int32_t i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            shades[i].channel[c] = colours->exposure[int_clamp(
                (int32_t)totals[i].channel[c] >> TOTAL_FRACTION_BITS, 0, EXPOSURE_SIZE - 1)];
}

static void light_cell(uint8_t *texels, const Colours *colours, const Shade *above,
                       const Shade *below, int shift, int32_t x0, int32_t y0)
{
    int32_t size = 1 << shift;
    for (int32_t y = 0; y < size; y++, texels += TEXEL_PITCH) {
        int32_t light[3];
        int32_t step[3];
        for (int c = 0; c < 3; c++) {
            int32_t left = (above[0].channel[c] * (size - y) + below[0].channel[c] * y)
                           << (8 - shift);
            int32_t right = (above[1].channel[c] * (size - y) + below[1].channel[c] * y)
                            << (8 - shift);
            light[c] = left;
            step[c] = (right - left) >> shift;
        }
        for (int32_t x = 0; x < size; x++) {
            int32_t dither = DITHER[(y0 + y) & 3][(x0 + x) & 3];
            uint8_t texel = texels[x];
            Rgb colour = colours->texel[texel];
            if (texel >= colours->first_glowing)
                texels[x] = colours->shade[SHADE_PLAIN >> SHADE_ROW_SHIFT][texel];
            else
                texels[x] =
                    ink_nearest(colours, int_min((colour.red * light[0] >> 15) + dither / 4, 255),
                                int_min((colour.green * light[1] >> 15) + dither / 4, 255),
                                int_min((colour.blue * light[2] >> 15) + dither / 4, 255));
            for (int c = 0; c < 3; c++)
                light[c] += step[c];
        }
    }
}

void fill_surface(uint8_t *texels, const Level *level, Lamps *lamps, uint32_t index, int32_t mip,
                  ViewMode mode)
{
    const Surface *surface = &level->surfaces[index];
    const Colours *colours = level->colours;
    repeat_texture(texels, level, surface, mip);
    bool lit = surface->kind == SURFACE_LIT && mode != VIEW_UNLIT;
    for (int32_t y = 0; (!lit || mode == VIEW_LIGHT) && y < surface->height >> mip; y++)
        for (int32_t x = 0; x < surface->width >> mip; x++)
            texels[y * TEXEL_PITCH + x] =
                lit ? WHITE_TEXEL
                    : colours->shade[SHADE_PLAIN >> SHADE_ROW_SHIFT][texels[y * TEXEL_PITCH + x]];
    if (!lit)
        return;
    const Total *totals = lamps_totals(lamps, index);
    int32_t columns = surface_sample_columns(surface);
    int shift = surface->light_shift - mip;
    Shade shades[2][SAMPLE_LIMIT];
    expose(shades[0], totals, columns, colours);
    for (int32_t row = 0; row + 1 < surface_sample_rows(surface); row++) {
        expose(shades[~row & 1], totals + (row + 1) * columns, columns, colours);
        for (int32_t column = 0; column + 1 < columns; column++)
            light_cell(texels + ((row * TEXEL_PITCH + column) << shift), colours,
                       &shades[row & 1][column], &shades[~row & 1][column], shift, column << shift,
                       row << shift);
    }
}
