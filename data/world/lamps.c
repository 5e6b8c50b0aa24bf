#include "data/world/lamps.h"

#include "data/base/assert.h"
#include "data/math/hash.h"
#include "data/world/light_styles.h"

void lamps_update(World *world, uint32_t lamp)
{
    /* A factor of COLOUR_ONE and a Fixed16 one are divided out, less one bit for rounding. */
    enum { DROPPED_BITS = COLOUR_BITS + 16 - 1 };
    LampState *state = &world->block.lamps[lamp];
    uint32_t time = world->block.state->stills_flicker ? 0 : world_milliseconds(world);
    Fixed16 factor = fixed_multiply(state->brightness, style_level(state->style, time), 16);
    LampColour output;
    for (int c = 0; c < 3; c++) {
        int32_t doubled = fixed_multiply(state->colour.channel[c] * state->daylight.channel[c],
                                         factor, DROPPED_BITS);
        output.channel[c] = state->sign * int_clamp((doubled + 1) >> 1, 0, LAMP_COLOUR_LIMIT);
    }
    world->lamp_changes += __builtin_memcmp(&output, &state->output, sizeof output) != 0;
    state->output = output;
}

/* A lamp that takes light away goes on doing so in any colour. */
static LampState first_state(Vector position, const int16_t colour[3], uint32_t style,
                             bool starts_off)
{
    uint32_t hash = hash_bytes(starts_off, &position, sizeof position);
    LampState state = {.definition = hash_bytes(hash, colour, 3 * sizeof *colour),
                       .brightness = starts_off ? 0 : FIXED16_ONE,
                       .style = style,
                       .sign = colour[0] + colour[1] + colour[2] < 0 ? -1 : 1};
    for (int c = 0; c < 3; c++) {
        state.colour.channel[c] = int_abs(colour[c]);
        state.daylight.channel[c] = COLOUR_ONE;
        state.output.channel[c] = starts_off ? 0 : colour[c];
    }
    return state;
}

void lamps_start(World *world)
{
    const Level *level = world->level;
    LampState *state = world->block.lamps;
    for (const Lamp *lamp = level->lamps; lamp < level->lamps + level->lamp_count; lamp++)
        *state++ = first_state(lamp->position, lamp->colour, lamp->style, lamp->starts_off);
    for (uint32_t i = 0; i < level->path_lamp_count; i++) {
        const PathLamp *lamp = &level->path_lamps[i];
        *state++ = first_state(level->waypoints[lamp->first_waypoint].position, lamp->colour,
                               lamp->style, lamp->starts_off);
    }
}

const char *lamps_name(const Level *level, uint32_t lamp)
{
    return level->names + (lamp < level->lamp_count
                               ? level->lamps[lamp].name
                               : level->path_lamps[lamp - level->lamp_count].name);
}

void lamps_set_brightness(World *world, uint32_t lamp, Fixed16 brightness)
{
    ASSERT(brightness >= 0 && brightness <= FIXED16(DIMMER_LIMIT));
    world->block.lamps[lamp].brightness = brightness;
    lamps_update(world, lamp);
}

void lamps_set_colour(World *world, uint32_t lamp, LampColour colour)
{
    world->block.lamps[lamp].colour = colour;
    lamps_update(world, lamp);
}

void lamps_set_daylight(World *world, uint32_t lamp, LampColour daylight)
{
    world->block.lamps[lamp].daylight = daylight;
    lamps_update(world, lamp);
}

void lamps_flicker(World *world)
{
    for (uint32_t i = 0; i < world->block.state->counts.lamps; i++)
        if (world->block.lamps[i].style)
            lamps_update(world, i);
}

Vector path_lamp_position(const Level *level, const PathLamp *lamp, uint32_t milliseconds)
{
    const Waypoint *path = &level->waypoints[lamp->first_waypoint];
    const uint32_t time = milliseconds % lamp->lap;
    uint32_t next = 1;
    while (next < lamp->waypoint_count && path[next].time <= time)
        next++;
    const Waypoint *from = &path[next - 1];
    uint32_t arrival = next < lamp->waypoint_count ? path[next].time : lamp->lap;
    Vector leg = vector_subtract(path[next % lamp->waypoint_count].position, from->position);
    Fixed30 share = fixed_divide((int32_t)(time - from->time), (int32_t)(arrival - from->time), 30);
    return vector_add(from->position, vector_scale(leg, share, 30));
}
