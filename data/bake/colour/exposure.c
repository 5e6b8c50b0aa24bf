#include "data/bake/colour/exposure.h"

enum {
    COMFORTABLE = 96,    /* the mean sRGB value that textures should have under LIGHT_PLAIN */
    HIGHEST_PLAIN = 172, /* the shade for LIGHT_PLAIN; any more leaves no room for highlights */
};

/* Adds a little light everywhere, so that an unlit corner can be made out. The addition shrinks as
 * the light grows, and so hardly changes what is lit. */
static double hazed(double total)
{
    enum { HAZE = 20, HALVED_AT = 45 };
    return total + HAZE / (1 + total / HALVED_AT);
}

static double mean_value(const Draft *draft, const Texture *texture)
{
    uint32_t first = texture_mip_offset(texture, MIP_COUNT - 1);
    uint32_t end = texture_mip_offset(texture, MIP_COUNT);
    double sum = 0;
    for (uint32_t i = first; i < end; i++) {
        Rgb colour = draft->colours->texel[draft->texels[texture->first_texel + i]];
        sum += int_max(colour.red, int_max(colour.green, colour.blue));
    }
    return sum / (end - first);
}

/* The shade that brings the lit surfaces, by area, to COMFORTABLE. */
static double plain_shade(const Draft *draft)
{
    double *means = NULL, sum = 0, area = 0;
    FOR_EACH (texture, draft->textures)
        arrput(means, mean_value(draft, texture));
    for (int i = 0; i < COUNT(draft->surfaces) && means; i++) {
        if (draft->surfaces[i].kind != SURFACE_LIT)
            continue;
        double own = point_length(polygon_area_normal(&draft->bake_surfaces[i].polygon));
        sum += own * means[draft->surfaces[i].texture];
        area += own;
    }
    arrfree(means);
    double shade = sum > 0 ? SHADE_PLAIN * COMFORTABLE * area / sum : 0;
    return fmin(fmax(shade, SHADE_PLAIN), HIGHEST_PLAIN);
}

/* The logarithmic tone curve. Above the knee, each doubling of the light adds the same shade. */
static double tone(double total, double knee)
{
    return UINT8_MAX * log1p(hazed(total) / knee) / log1p(hazed(EXPOSURE_SIZE - 1) / knee);
}

void exposure_choose(Draft *draft)
{
    double wanted = plain_shade(draft), low = 1, high = EXPOSURE_SIZE;
    while (high - low > 0.01) {
        double knee = (low + high) / 2;
        *(tone(LIGHT_PLAIN, knee) > wanted ? &low : &high) = knee;
    }
    for (int total = 0; total < EXPOSURE_SIZE; total++)
        draft->colours->exposure[total] = (uint8_t)lrint(tone(total, low));
}
