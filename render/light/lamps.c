#include "render/light/lamps.h"

/* Red, green and blue, where COLOUR_ONE is a lamp's full strength. */
typedef struct Shine {
    int32_t channel[3];
} Shine;

typedef struct SurfaceLight {
    uint32_t first_total;
    uint32_t version; /* the clock when one of its lamps last changed */
    uint32_t checked; /* the clock when `version` was worked out */
} SurfaceLight;

struct Lamps {
    const Level *level;
    uint32_t clock;    /* counts changes */
    Shine *shines;     /* by lamp */
    uint32_t *changed; /* by lamp: the clock at its last change */
    Shine *applied;    /* by KIN entry: what each unit of its strength has added to the totals */
    SurfaceLight *surfaces;
    Total *totals;
};

static uint32_t sample_count(const Surface *surface)
{
    if (surface->kind != SURFACE_LIT)
        return 0;
    return (uint32_t)(surface_sample_columns(surface) * surface_sample_rows(surface));
}

Lamps *lamps_create(Arena *arena, const Level *level)
{
    size_t samples = 0;
    for (uint32_t i = 0; i < level->surface_count; i++)
        samples += sample_count(&level->surfaces[i]);

    Lamps made = {.level = level};
    made.shines = ARENA_TAKE(arena, Shine, level->lamp_count);
    made.changed = ARENA_TAKE(arena, uint32_t, level->lamp_count);
    made.applied = ARENA_TAKE(arena, Shine, level->kin_count);
    made.surfaces = ARENA_TAKE(arena, SurfaceLight, level->surface_count);
    made.totals = ARENA_TAKE(arena, Total, samples);
    Lamps *lamps = ARENA_TAKE(arena, Lamps, 1);
    if (!lamps)
        return NULL;

    *lamps = made;
    for (uint32_t i = 1; i < level->surface_count; i++)
        made.surfaces[i].first_total =
            made.surfaces[i - 1].first_total + sample_count(&level->surfaces[i - 1]);
    for (uint32_t i = 0; i < level->lamp_count; i++)
        for (int c = 0; c < 3; c++)
            made.shines[i].channel[c] = level->lamps[i].starts_off ? 0 : level->lamps[i].colour[c];
    return lamps;
}

uint32_t lamps_surface_version(Lamps *lamps, uint32_t surface)
{
    SurfaceLight *light = &lamps->surfaces[surface];
    if (light->checked != lamps->clock) {
        const Surface *lit = &lamps->level->surfaces[surface];
        for (uint32_t i = 0; i < lit->kin_count; i++) {
            uint32_t changed = lamps->changed[lamps->level->kins[lit->first_kin + i].lamp];
            light->version = changed > light->version ? changed : light->version;
        }
        light->checked = lamps->clock;
    }
    return light->version;
}

static void add_strengths(Total *totals, int32_t columns, const Kin *kin, const uint8_t *strengths,
                          Shine weight)
{
    for (int32_t row = 0; row < kin->rows; row++) {
        Total *total = &totals[(kin->row + row) * columns + kin->column];
        for (int32_t column = 0; column < kin->columns; column++, strengths++)
            for (int c = 0; c < 3; c++)
                total[column].channel[c] += *strengths * (uint32_t)weight.channel[c];
    }
}

const Total *lamps_totals(Lamps *lamps, uint32_t surface)
{
    const Level *level = lamps->level;
    const Surface *lit = &level->surfaces[surface];
    Total *totals = &lamps->totals[lamps->surfaces[surface].first_total];
    for (uint32_t i = lit->first_kin; i < lit->first_kin + lit->kin_count; i++) {
        const Kin *kin = &level->kins[i];
        Shine change;
        for (int c = 0; c < 3; c++) {
            int32_t weight = kin->gain * lamps->shines[kin->lamp].channel[c] /
                             (KIN_GAIN_ONE * COLOUR_ONE >> TOTAL_FRACTION_BITS);
            change.channel[c] = weight - lamps->applied[i].channel[c];
            lamps->applied[i].channel[c] = weight;
        }
        if (change.channel[0] | change.channel[1] | change.channel[2])
            add_strengths(totals, surface_sample_columns(lit), kin,
                          &level->strengths[kin->first_strength], change);
    }
    return totals;
}
