#include "data/bake/light/direct/stored_lightmaps.h"

/* Splits a stored colour into white, red, green and blue, and gives one of those on the scale of
 * LIGHT_PLAIN. White takes what the three channels share, so that grey light needs one lamp. */
static float tint_of(Rgb sample, int tint)
{
    int white = int_min(sample.red, int_min(sample.green, sample.blue));
    const int tints[STORED_TINTS] = {white, sample.red - white, sample.green - white,
                                     sample.blue - white};
    return (float)tints[tint] * LIGHT_PLAIN / STORED_PLAIN;
}

/* Samples a stored lightmap bilinearly at `point`, clamping at its edges. */
static float value_at(const StoredLightmap *light, const Rgb *samples, const SceneSide *side,
                      Point point, int tint)
{
    int before[2], after[2];
    float blend[2];
    int spacing = STORED_SPACING >> light->is_halved;
    for (int axis = 0; axis < 2; axis++) {
        double place = linear_at(&side->mapping[axis], point) / spacing - light->corner[axis];
        place = fmin(fmax(place, 0), light->size[axis] - 1);
        before[axis] = (int)place;
        after[axis] = int_min(before[axis] + 1, light->size[axis] - 1);
        blend[axis] = (float)place - (float)before[axis];
    }
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const Rgb *row = &samples[(i ? after[1] : before[1]) * light->size[0]];
        rows[i] = tint_of(row[before[0]], tint) * (1 - blend[0]) +
                  tint_of(row[after[0]], tint) * blend[0];
    }
    return rows[0] * (1 - blend[1]) + rows[1] * blend[1];
}

/* Resamples one tint of a stored lightmap onto a surface's grid. Returns whether any of it is
 * lit. */
static bool fill_lightmap(LampLightmap *lightmap, const BakeSurface *bake_surface,
                          const StoredLightmap *light, const Rgb *samples, int tint)
{
    bool is_lit = false;
    for (int i = 0; i < lightmap->columns * lightmap->rows; i++) {
        int column = i % lightmap->columns, row = i / lightmap->columns;
        Point point = point_along(point_along(bake_surface->corner, bake_surface->step[0], column),
                                  bake_surface->step[1], row);
        lightmap->values[i] = value_at(light, samples, bake_surface->side, point, tint);
        is_lit |= lightmap->values[i] > 0;
    }
    return is_lit;
}

void stored_lightmap_add(const Draft *draft, const Scene *scene, const LightSources *sources,
                         int surface, KinList *list)
{
    const BakeSurface *bake_surface = &draft->bake_surfaces[surface];
    if (!bake_surface->side || !bake_surface->side->stored_lightmap)
        return;
    const StoredLightmap *light = &scene->stored_lightmaps[bake_surface->side->stored_lightmap - 1];
    LampLightmap lightmap;
    lamp_lightmap_clear(&lightmap, surface_sample_columns(&draft->surfaces[surface]),
                        surface_sample_rows(&draft->surfaces[surface]));
    for (int i = 0; i < light->layer_count; i++) {
        const Rgb *samples =
            &scene->stored_samples[light->first_sample + i * light->size[0] * light->size[1]];
        for (int tint = 0; tint < STORED_TINTS; tint++)
            if (fill_lightmap(&lightmap, bake_surface, light, samples, tint))
                lamp_lightmap_pack(&lightmap,
                                   (KinKey){sources->all[light->lamps[i] + tint].lamp, PATH_OPEN},
                                   list);
    }
}
