#include "data/world/commands.h"

#include "data/world/lamps.h"
#include "data/world/movers.h"
#include "data/world/sun.h"

/* The lamps, movers or panes of a level, for a command to choose among by its first argument. */
typedef struct Targets {
    const char *noun;
    uint32_t count;
    const char *(*name)(const Level *level, uint32_t index);
    void (*change)(World *world, uint32_t index, const Fixed16 *values);
} Targets;

static WorldState *state_of(const Call *call)
{
    return ((World *)call->context)->block.state;
}

static bool is_numbered(TextSpan word, uint32_t index)
{
    char label[16];
    Writer writer = text_writer(label, sizeof label);
    text_write(&writer, "#");
    text_write_whole(&writer, index + 1);
    return text_equals(word, label);
}

/* Changes the targets that the first argument picks: it is a name, #N counting from 1, or `all`. */
static bool change_targets(const Call *call, const Targets *targets, const Fixed16 *values)
{
    World *world = call->context;
    TextSpan word = call->arguments[0];
    bool all = text_equals(word, "all"), found = all;
    for (uint32_t i = 0; i < targets->count; i++)
        if (all || is_numbered(word, i) || text_equals(word, targets->name(world->level, i))) {
            targets->change(world, i, values);
            found = true;
        }
    if (found)
        return true;
    Writer writer = call_begin_error(call);
    text_write(&writer, targets->count ? "all, the name of a " : "all, as this level has no ");
    text_write(&writer, targets->noun);
    if (targets->count) {
        text_write(&writer, ", or #1 to #");
        text_write_whole(&writer, targets->count);
    }
    return call_end_error(&writer, word);
}

/* Reads the arguments from the second to `end` - 1 as percentages, and gives them as parts of 1.
 * The first of them may be up to `most`, and the others up to 100. */
static bool read_percentages(const Call *call, int32_t end, int32_t most, Fixed16 *parts)
{
    for (int32_t i = 1; i < end; i++, most = 100, parts++) {
        if (!call_number(call, call->arguments[i], "a percentage", 0, most, parts))
            return false;
        *parts /= 100;
    }
    return true;
}

/* Reads an argument that may be left out, as a count of ticks. */
static bool read_duration(const Call *call, int32_t index, int32_t *ticks)
{
    Fixed16 seconds = 0;
    if (index < call->argument_count && !call_seconds(call, call->arguments[index], &seconds))
        return false;
    *ticks = ticks_of_duration(seconds);
    return true;
}

/* `values` is the brightness, and then the colour, which is negative if it is to stay. */
static void change_lamp(World *world, uint32_t lamp, const Fixed16 *values)
{
    enum { STEP = FIXED16_ONE / COLOUR_ONE };
    lamps_set_brightness(world, lamp, values[0]);
    if (values[1] >= 0)
        lamps_set_colour(world, lamp,
                         (LampColour){{values[1] / STEP, values[2] / STEP, values[3] / STEP}});
}

static bool run_lamp(const Call *call)
{
    const Targets lamps = {"lamp", state_of(call)->counts.lamps, lamps_name, change_lamp};
    Fixed16 values[4] = {0, -1, -1, -1};
    return read_percentages(call, call->argument_count, 100 * DIMMER_LIMIT, values) &&
           change_targets(call, &lamps, values);
}

static const char *mover_name(const Level *level, uint32_t index)
{
    return level->names + level->movers[index].name;
}

/* `values` is a position, and a count of ticks. */
static void change_mover(World *world, uint32_t index, const Fixed16 *values)
{
    movers_hold(world, index, values[0], values[1]);
}

static bool run_door(const Call *call)
{
    const Targets movers = {"mover", state_of(call)->counts.movers, mover_name, change_mover};
    Fixed16 values[2] = {0};
    return read_percentages(call, 2, 100, values) && read_duration(call, 2, &values[1]) &&
           change_targets(call, &movers, values);
}

static uint32_t nth_pane(const Level *level, uint32_t nth)
{
    uint32_t mover = 0;
    for (; mover < level->mover_count; mover++)
        if (level->movers[mover].kind == MOVER_GLASS && nth-- == 0)
            break;
    return mover;
}

static const char *pane_name(const Level *level, uint32_t nth)
{
    return mover_name(level, nth_pane(level, nth));
}

static void change_pane(World *world, uint32_t nth, const Fixed16 *transmission)
{
    movers_hold(world, nth_pane(world->level, nth), *transmission, 0);
}

static bool run_glass(const Call *call)
{
    const Level *level = ((World *)call->context)->level;
    Targets panes = {"pane", 0, pane_name, change_pane};
    for (uint32_t i = 0; i < level->mover_count; i++)
        panes.count += level->movers[i].kind == MOVER_GLASS;
    Fixed16 transmission = 0;
    return read_percentages(call, 2, 100, &transmission) &&
           change_targets(call, &panes, &transmission);
}

static bool run_sun(const Call *call)
{
    TextSpan rest = call->arguments[0];
    Fixed16 hours = 0, minutes = 0;
    int32_t ticks = 0;
    bool sweeps = call->argument_count > 1;
    if (!call_number(call, text_take_until(&rest, ":"), "an hour", 0, (1 + sweeps) * DAY_HOURS,
                     &hours) ||
        (rest.length && !call_number(call, rest, "minutes", 0, 59, &minutes)) ||
        !read_duration(call, 1, &ticks))
        return false;
    SunState *sun = &state_of(call)->sun;
    Fixed24 goal = fixed24_of_16(hours + minutes / 60);
    sun->sweep = goal - sun->hours;
    sun->sweep_ticks = ticks;
    if (!ticks)
        sun_set(call->context, goal);
    return true;
}

static bool run_day(const Call *call)
{
    Fixed16 seconds = 0;
    if (!call_number(call, call->arguments[0], "seconds", 0, INT16_MAX, &seconds))
        return false;
    const int32_t ticks = ticks_of_duration(seconds);
    state_of(call)->sun.pace = ticks ? DAY_HOURS * FIXED24_ONE / ticks : 0;
    return true;
}

static bool run_flicker(const Call *call)
{
    bool on = false;
    if (!call_switch(call, call->arguments[0], &on))
        return false;
    state_of(call)->stills_flicker = !on;
    lamps_flicker(call->context);
    return true;
}

static uint8_t byte_of(Fixed16 part)
{
    return (uint8_t)(part * UINT8_MAX / FIXED16_ONE);
}

static bool run_fog(const Call *call)
{
    Fixed16 density = 0, colour[3] = {0};
    if (!call_number(call, call->arguments[0], "a density", 0, FOG_LIMIT, &density) ||
        !read_percentages(call, call->argument_count, 100, colour))
        return false;
    Air *air = &state_of(call)->air;
    air->fog = density;
    if (call->argument_count > 1)
        air->colour = (Rgb){byte_of(colour[0]), byte_of(colour[1]), byte_of(colour[2])};
    return true;
}

/* Stores the only argument, if it is a number within these bounds. */
static bool set_number(const Call *call, const char *what, int32_t least, int32_t most,
                       Fixed16 *stored)
{
    Fixed16 number = 0;
    if (!call_number(call, call->arguments[0], what, least, most, &number))
        return false;
    *stored = number;
    return true;
}

static bool run_horizon(const Call *call)
{
    return set_number(call, "a distance", 0, 2 * LEVEL_EXTENT, &state_of(call)->air.horizon);
}

static bool run_gravity(const Call *call)
{
    return set_number(call, "units a second squared", GRAVITY_LEAST, GRAVITY_MOST,
                      &state_of(call)->gravity);
}

static bool run_filter(const Call *call)
{
    static const char *const NAMES[] = {"fog", "rain", "edge"};
    Air *air = &state_of(call)->air;
    Fixed16 *const amounts[] = {&air->mist, &air->rain, &air->edge_fade};
    int32_t filter = 0;
    Fixed16 amount = 0;
    if (!call_choice(call, call->arguments[0], name_in_array, NAMES, 3, &filter) ||
        !read_percentages(call, 2, 100, &amount))
        return false;
    *amounts[filter] = amount;
    return true;
}

static const CommandSpec COMMANDS[] = {
    {"day", "SECONDS", {1, 1}, run_day, FOR_LEVELS},
    {"door", "NAME PERCENT [SECONDS]", {2, 3}, run_door, FOR_LEVELS},
    {"filter", "fog|rain|edge PERCENT", {2, 2}, run_filter, FOR_LEVELS},
    {"flicker", "on|off", {1, 1}, run_flicker, FOR_PEOPLE},
    {"fog", "DENSITY [R G B]", {1, 4}, run_fog, FOR_LEVELS},
    {"glass", "NAME PERCENT", {2, 2}, run_glass, FOR_LEVELS},
    {"gravity", "UNITS", {1, 1}, run_gravity, FOR_PEOPLE},
    {"horizon", "DISTANCE", {1, 1}, run_horizon, FOR_LEVELS},
    {"lamp", "NAME PERCENT [R G B]", {2, 5}, run_lamp, FOR_LEVELS},
    {"sun", "HH:MM [SECONDS]", {1, 2}, run_sun, FOR_LEVELS},
    {0},
};

bool world_run_command(World *world, TextSpan line, Audience audience,
                       char error[COMMAND_ERROR_SIZE])
{
    return command_run(COMMANDS, line, audience, world, error);
}

bool command_is_for_view(TextSpan line)
{
    const TextSpan name = text_take_word(&line);
    return text_equals(name, "hand-lamp") || text_equals(name, "show") || text_equals(name, "view");
}
