#include "app/viewer/dimmers.h"

#include "data/world/light_styles.h"

struct Dimmer {
    Fixed16 level;
    LampColour colour, daylight;
    LampColour shine; /* what they and its style come to */
    uint32_t style;
    int32_t sign;
};

static void update(Dimmers *dimmers, uint32_t lamp)
{
    Dimmer *dimmer = &dimmers->each[lamp];
    Fixed16 level = fixed_multiply(
        dimmer->level, style_level(dimmer->style, dimmers->is_stilled ? 0 : dimmers->milliseconds),
        16);
    LampColour shine;
    for (int c = 0; c < 3; c++) {
        int32_t light =
            fixed_multiply(dimmer->colour.channel[c] * dimmer->daylight.channel[c], level, 23);
        shine.channel[c] = dimmer->sign * int_clamp((light + 1) >> 1, 0, LAMP_COLOUR_LIMIT);
    }
    if (__builtin_memcmp(&shine, &dimmer->shine, sizeof shine) == 0)
        return;
    dimmer->shine = shine;
    if (lamp < dimmers->level->lamp_count)
        lightmaps_set_lamp(dimmers->lamps, lamp, shine);
}

/* A lamp that takes light away goes on doing so in any colour. */
static Dimmer dimmer_for(const int16_t colour[3], uint32_t style, bool starts_off)
{
    Dimmer dimmer = {.level = starts_off ? 0 : FIXED16_ONE,
                     .style = style,
                     .sign = colour[0] + colour[1] + colour[2] < 0 ? -1 : 1};
    for (int c = 0; c < 3; c++) {
        dimmer.colour.channel[c] = int_abs(colour[c]);
        dimmer.daylight.channel[c] = COLOUR_ONE;
        dimmer.shine.channel[c] = starts_off ? 0 : colour[c];
    }
    return dimmer;
}

void dimmers_create(Dimmers *dimmers, Arena *arena, const Level *level, Lightmaps *lamps)
{
    *dimmers = (Dimmers){level, lamps, .count = level->lamp_count + level->path_lamp_count};
    dimmers->each = ARENA_TAKE(arena, Dimmer, dimmers->count);
    if (!dimmers->each)
        return;
    for (const Lamp *lamp = level->lamps; lamp < level->lamps + level->lamp_count; lamp++)
        dimmers->each[lamp - level->lamps] =
            dimmer_for(lamp->colour, lamp->style, lamp->starts_off);
    for (uint32_t i = 0; i < level->path_lamp_count; i++)
        dimmers->each[level->lamp_count + i] =
            dimmer_for(level->path_lamps[i].colour, level->path_lamps[i].style,
                       level->path_lamps[i].starts_off);
}

void dimmers_copy(Dimmers *dimmers, const Dimmers *from)
{
    dimmers->is_stilled = from->is_stilled;
    dimmers->milliseconds = from->milliseconds;
    __builtin_memcpy(dimmers->each, from->each, dimmers->count * sizeof(Dimmer));
    for (uint32_t i = 0; i < dimmers->level->lamp_count; i++)
        lightmaps_set_lamp(dimmers->lamps, i, dimmers->each[i].shine);
}

static bool is_same_lamp(const Level *a, const Level *b, uint32_t index)
{
    if (index >= a->lamp_count || index >= b->lamp_count)
        return false;
    const Lamp *one = &a->lamps[index], *other = &b->lamps[index];
    return one->starts_off == other->starts_off &&
           __builtin_memcmp(&one->position, &other->position, sizeof one->position) == 0 &&
           __builtin_memcmp(one->colour, other->colour, sizeof one->colour) == 0;
}

void dimmers_take_over(Dimmers *dimmers, const Dimmers *old)
{
    dimmers->is_stilled = old->is_stilled;
    dimmers->milliseconds = old->milliseconds;
    for (uint32_t i = 0; i < dimmers->count; i++) {
        if (is_same_lamp(dimmers->level, old->level, i)) {
            dimmers->each[i].level = old->each[i].level;
            dimmers->each[i].colour = old->each[i].colour;
        }
        update(dimmers, i);
    }
}

const char *dimmers_name(const Level *level, uint32_t lamp)
{
    return level->names + (lamp < level->lamp_count
                               ? level->lamps[lamp].name
                               : level->path_lamps[lamp - level->lamp_count].name);
}

void dimmers_set_level(Dimmers *dimmers, uint32_t lamp, Fixed16 level)
{
    dimmers->each[lamp].level = level;
    update(dimmers, lamp);
}

Fixed16 dimmers_level(const Dimmers *dimmers, uint32_t lamp)
{
    return dimmers->each[lamp].level;
}

void dimmers_set_colour(Dimmers *dimmers, uint32_t lamp, LampColour colour)
{
    dimmers->each[lamp].colour = colour;
    update(dimmers, lamp);
}

void dimmers_set_daylight(Dimmers *dimmers, uint32_t lamp, LampColour daylight)
{
    dimmers->each[lamp].daylight = daylight;
    update(dimmers, lamp);
}

void dimmers_advance(Dimmers *dimmers, uint32_t milliseconds)
{
    dimmers->milliseconds = milliseconds;
    for (uint32_t i = 0; i < dimmers->count; i++)
        if (dimmers->each[i].style)
            update(dimmers, i);
}

LampColour dimmers_shine(const Dimmers *dimmers, uint32_t lamp)
{
    return dimmers->each[lamp].shine;
}
