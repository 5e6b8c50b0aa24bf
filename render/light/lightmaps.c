#include "render/light/lightmaps.h"

/* Coarse entries are stored at nodes, which are interpolated in quarters each way without dividing.
 * That multiplies them by 1 << BLEND_BITS. */
enum { BLEND_BITS = 4 };

enum { GAIN_COLOUR_BITS = 16, PASS_BITS = 8, PASS_ALL = 1 << PASS_BITS, ABSENT = -1 };
_Static_assert(KIN_GAIN_ONE *COLOUR_ONE == 1 << GAIN_COLOUR_BITS, "a gain times a colour");

/* The light that gets through a gate and all the gates that follow it on a path. */
typedef struct GatePath {
    int16_t passed[3]; /* red, green and blue, of PASS_ALL */
    uint32_t changed;  /* the clock at its last change */
} GatePath;

typedef struct SurfaceLight {
    LightTotal *totals;
    uint32_t version;  /* counts the changes that have been noticed, and may wrap */
    uint32_t checked;  /* the clock when changes were last looked for */
    uint32_t totalled; /* the clock when the totals were last worked out */
} SurfaceLight;

struct Lightmaps {
    const Level *level;
    uint32_t clock;      /* counts changes, up to LAMP_CLOCK_LIMIT */
    LampColour *colours; /* by lamp; that of a LAMP_BOUNCE is in units of 1 / SHARE_ONE */
    uint32_t *changed;   /* by lamp: the clock at its last change */
    LampColour *applied; /* by KIN entry: what each unit of its strength has added to the totals */
    GatePath *paths;     /* by Kin.gate, so the first passes everything */
    Fixed16 *mover_positions; /* by mover, or ABSENT */
    SurfaceLight *surfaces;
};

static uint32_t sample_count(const Surface *surface)
{
    if (!surface_takes_light(surface))
        return 0;
    return (uint32_t)(surface_sample_columns(surface) * surface_sample_rows(surface));
}

/* Moves every change so far to time 1. Versions are brought up to date first, so no surface misses
 * a change or is lit again for nothing. Totals are compared with their lamps when next wanted. */
static void restart_clock(Lightmaps *lightmaps)
{
    const Level *level = lightmaps->level;
    for (uint32_t i = 0; i < level->surface_count; i++) {
        lightmaps_surface_version(lightmaps, i);
        lightmaps->surfaces[i].checked = 1;
        lightmaps->surfaces[i].totalled = 0;
    }
    for (uint32_t i = 0; i < level->lamp_count; i++)
        lightmaps->changed[i] = 1;
    for (uint32_t i = 0; i <= level->gate_count; i++)
        lightmaps->paths[i].changed = 1;
    lightmaps->clock = 1;
}

static void advance_clock(Lightmaps *lightmaps)
{
    if (lightmaps->clock == LAMP_CLOCK_LIMIT)
        restart_clock(lightmaps);
    lightmaps->clock++;
}

/* How much of one channel a gate lets through, of PASS_ALL. */
static int32_t gate_passes(const Lightmaps *lightmaps, const Gate *gate, int channel)
{
    const Mover *mover = &lightmaps->level->movers[gate->mover];
    Fixed16 mover_position = lightmaps->mover_positions[gate->mover];
    if (mover_position == ABSENT)
        return PASS_ALL;
    if (mover->kind == MOVER_GLASS)
        return mover_passes(mover, mover_position, channel);
    Fixed16 along = mover_position * (GATE_STOPS - 1);
    int32_t stop = int_min(along >> 16, GATE_STOPS - 2);
    int32_t rise = gate->passed[stop + 1] - gate->passed[stop];
    return (gate->passed[stop] * FIXED16_ONE + rise * (along - stop * FIXED16_ONE)) /
           (GATE_OPEN * FIXED16_ONE / PASS_ALL);
}

static void update_paths(Lightmaps *lightmaps)
{
    advance_clock(lightmaps);
    for (uint32_t i = 0; i < lightmaps->level->gate_count; i++) {
        const Gate *gate = &lightmaps->level->gates[i];
        GatePath *path = &lightmaps->paths[i + 1];
        for (int c = 0; c < 3; c++) {
            int32_t passed =
                gate_passes(lightmaps, gate, c) * lightmaps->paths[gate->next].passed[c] >>
                PASS_BITS;
            if (passed != path->passed[c])
                path->changed = lightmaps->clock;
            path->passed[c] = (int16_t)passed;
        }
    }
}

void lightmaps_follow_movers(Lightmaps *lightmaps, const View *view)
{
    bool has_moved = false;
    for (uint32_t i = 0; i < lightmaps->level->mover_count; i++) {
        Fixed16 now =
            view_shows_mover(view, i + 1) ? view_mover_position(view->mover_positions, i) : ABSENT;
        has_moved |= now != lightmaps->mover_positions[i];
        lightmaps->mover_positions[i] = now;
    }
    if (has_moved)
        update_paths(lightmaps);
}

Lightmaps *lightmaps_create(Arena *arena, const Level *level)
{
    uint64_t samples = 0;
    for (uint32_t i = 0; i < level->surface_count; i++)
        samples += sample_count(&level->surfaces[i]);

    Lightmaps made = {.level = level};
    made.colours = ARENA_TAKE(arena, LampColour, level->lamp_count);
    made.changed = ARENA_TAKE(arena, uint32_t, level->lamp_count);
    made.applied = ARENA_TAKE(arena, LampColour, level->kin_count);
    made.paths = ARENA_TAKE(arena, GatePath, level->gate_count + 1);
    made.mover_positions = ARENA_TAKE(arena, Fixed16, level->mover_count);
    made.surfaces = ARENA_TAKE(arena, SurfaceLight, level->surface_count);
    LightTotal *totals = ARENA_TAKE(arena, LightTotal, samples);
    Lightmaps *lightmaps = ARENA_TAKE(arena, Lightmaps, 1);
    if (!lightmaps)
        return NULL;

    *lightmaps = made;
    for (uint32_t i = 0; i < level->surface_count; i++) {
        made.surfaces[i].totals = totals;
        totals += sample_count(&level->surfaces[i]);
    }
    for (uint32_t i = 0; i < level->lamp_count; i++) {
        const int16_t *colour = level->lamps[i].colour;
        if (lamp_starts_on(&level->lamps[i], level->header->hour))
            lightmaps_set_lamp(lightmaps, i, (LampColour){{colour[0], colour[1], colour[2]}});
    }
    for (uint32_t i = 0; i < level->mover_count; i++)
        made.mover_positions[i] = level->movers[i].kind == MOVER_GLASS
                                      ? level->movers[i].transmission
                                      : level->movers[i].start;
    made.paths[0] = (GatePath){.passed = {PASS_ALL, PASS_ALL, PASS_ALL}};
    update_paths(lightmaps);
    return lightmaps;
}

void lightmaps_set_lamp(Lightmaps *lightmaps, uint32_t lamp, LampColour colour)
{
    const Lamp *baked = &lightmaps->level->lamps[lamp];
    if (baked->kind == LAMP_BOUNCE ||
        __builtin_memcmp(&colour, &lightmaps->colours[lamp], sizeof colour) == 0)
        return;
    advance_clock(lightmaps);
    lightmaps->changed[lamp] = lightmaps->clock;
    if (baked->share) {
        int32_t *sum = lightmaps->colours[baked->bounce_lamp].channel;
        for (int c = 0; c < 3; c++) { /* the sum wraps, if a file's shares add up to too much */
            int32_t change = colour.channel[c] - lightmaps->colours[lamp].channel[c];
            sum[c] = (int32_t)((uint32_t)sum[c] + (uint32_t)change * baked->share);
        }
        lightmaps->changed[baked->bounce_lamp] = lightmaps->clock;
    }
    lightmaps->colours[lamp] = colour;
}

static uint32_t later(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool has_changed_since(const Lightmaps *lightmaps, const Surface *surface, uint32_t clock)
{
    for (uint32_t i = 0; i < surface->kin_count; i++) {
        const Kin *kin = &lightmaps->level->kins[surface->first_kin + i];
        const GatePath *path = &lightmaps->paths[kin->gate];
        if (path->changed > clock || (lightmaps->changed[kin->lamp] > clock &&
                                      (path->passed[0] | path->passed[1] | path->passed[2])))
            return true;
    }
    return false;
}

uint32_t lightmaps_surface_version(Lightmaps *lightmaps, uint32_t surface)
{
    SurfaceLight *light = &lightmaps->surfaces[surface];
    if (light->checked != lightmaps->clock) {
        light->version +=
            has_changed_since(lightmaps, &lightmaps->level->surfaces[surface], light->checked);
        light->checked = lightmaps->clock;
    }
    return light->version;
}

uint32_t lightmaps_version(const Lightmaps *lightmaps)
{
    return lightmaps->clock;
}

static void add_strengths(LightTotal *totals, int32_t columns, const Kin *kin,
                          const uint8_t *strengths, LampColour weight)
{
    const int32_t width = kin->columns;
    LightTotal *first = &totals[kin->row * columns + kin->column];
    for (int32_t rows = kin->rows; rows > 0; rows--, first += columns) {
        for (LightTotal *total = first, *end = first + width; total < end; total++) {
            const uint32_t strength = *strengths++;
            for (int c = 0; c < 3; c++)
                total->channel[c] += strength * (uint32_t)weight.channel[c];
        }
    }
}

LampColour lightmaps_weight(const Lightmaps *lightmaps, const Kin *kin)
{
    bool is_group = lightmaps->level->lamps[kin->lamp].kind == LAMP_BOUNCE;
    int shift =
        GAIN_COLOUR_BITS + PASS_BITS - TOTAL_FRACTION_BITS + (kin->is_coarse ? BLEND_BITS : 0);
    LampColour weight = lightmaps->colours[kin->lamp];
    for (int c = 0; c < 3; c++) {
        int32_t colour = is_group ? weight.channel[c] / SHARE_ONE : weight.channel[c];
        int32_t gain = kin->gain * lightmaps->paths[kin->gate].passed[c];
        weight.channel[c] = (int32_t)(((int64_t)gain * colour + (1 << (shift - 1))) >> shift);
    }
    return weight;
}

static LightTotal blend(const LightTotal *first, const LightTotal *second, uint32_t quarters)
{
    LightTotal total;
    for (int c = 0; c < 3; c++)
        total.channel[c] = first->channel[c] * (4 - quarters) + second->channel[c] * quarters;
    return total;
}

/* Interpolates `nodes` bilinearly, and adds them to the totals. Nothing is rounded, so adding the
 * opposite of `nodes` later undoes it exactly. */
static void add_nodes(LightTotal *totals, int32_t columns, int32_t rows, const LightTotal *nodes)
{
    int32_t node_columns = node_count(columns);
    LightTotal line[NODE_SIDE_LIMIT + 1] = {0};
    for (int32_t row = 0; row < rows; row++) {
        const LightTotal *above = &nodes[row / NODE_STEP * node_columns];
        int32_t quarters = node_blend(row, rows);
        for (int32_t i = 0; i < node_columns; i++)
            line[i] = blend(&above[i], &above[quarters ? i + node_columns : i], (uint32_t)quarters);
        for (int32_t column = 0; column < columns; column++, totals++) {
            const LightTotal *left = &line[column / NODE_STEP];
            LightTotal added = blend(left, left + 1, (uint32_t)node_blend(column, columns));
            for (int c = 0; c < 3; c++)
                totals->channel[c] += added.channel[c];
        }
    }
}

const LightTotal *lightmaps_totals(Lightmaps *lightmaps, uint32_t surface)
{
    const Level *level = lightmaps->level;
    const Surface *lit = &level->surfaces[surface];
    int32_t columns = surface_sample_columns(lit), rows = surface_sample_rows(lit);
    SurfaceLight *light = &lightmaps->surfaces[surface];
    LightTotal *totals = light->totals;
    const uint32_t totalled = light->totalled;
    if (totalled == lightmaps->clock)
        return totals;
    light->totalled = lightmaps->clock;
    LightTotal nodes[NODE_SIDE_LIMIT * NODE_SIDE_LIMIT]; /* the changes of all coarse entries */
    bool has_nodes = false;
    for (uint32_t i = lit->first_kin; i < lit->first_kin + lit->kin_count; i++) {
        const Kin *kin = &level->kins[i];
        if (later(lightmaps->changed[kin->lamp], lightmaps->paths[kin->gate].changed) <= totalled)
            continue;
        LampColour weight = lightmaps_weight(lightmaps, kin), change;
        for (int c = 0; c < 3; c++)
            change.channel[c] = weight.channel[c] - lightmaps->applied[i].channel[c];
        if (!(change.channel[0] | change.channel[1] | change.channel[2]))
            continue;
        lightmaps->applied[i] = weight;
        if (kin->is_coarse && !has_nodes) {
            __builtin_memset(nodes, 0, sizeof *nodes * node_count(columns) * node_count(rows));
            has_nodes = true;
        }
        add_strengths(kin->is_coarse ? nodes : totals,
                      kin->is_coarse ? node_count(columns) : columns, kin,
                      &level->strengths[kin->first_strength], change);
    }
    if (has_nodes)
        add_nodes(totals, columns, rows, nodes);
    return totals;
}
