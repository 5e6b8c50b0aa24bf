#include "app/viewer/console/light_commands.h"

#include "app/viewer/state.h"

/* Reads the arguments from `first` on as percentages, and gives them as parts of 1. */
static bool read_percentages(const Call *call, int32_t first, int32_t most, Fixed16 *parts)
{
    for (int32_t i = first; i < call->argument_count; i++, most = 100, parts++) {
        if (!call_number(call, call->arguments[i], "a percentage", 0, most, parts))
            return false;
        *parts /= 100;
    }
    return true;
}

/* The level, and then the colour, which is negative if it is to stay. */
static void change_lamp(Game *game, uint32_t lamp, const Fixed16 *values)
{
    dimmers_set_level(&game->dimmers, lamp, values[0]);
    if (values[1] >= 0)
        dimmers_set_colour(&game->dimmers, lamp,
                           (LampColour){{values[1] >> 8, values[2] >> 8, values[3] >> 8}});
}

bool run_lamp(const Call *call)
{
    const Things lamps = {"lamp", call->game->dimmers.count, dimmers_name, change_lamp};
    Fixed16 values[4] = {0, -1, -1, -1};
    return read_percentages(call, 1, 100 * DIMMER_LIMIT, values) &&
           call_change(call, call->arguments[0], &lamps, values);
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
    return level->names + level->movers[nth_pane(level, nth)].name;
}

static void change_pane(Game *game, uint32_t nth, const Fixed16 *transmission)
{
    doors_hold(&game->doors, nth_pane(game->level, nth), *transmission);
}

bool run_glass(const Call *call)
{
    Things panes = {"pane", 0, pane_name, change_pane};
    for (uint32_t i = 0; i < call->game->level->mover_count; i++)
        panes.count += call->game->level->movers[i].kind == MOVER_GLASS;
    Fixed16 transmission = 0;
    return read_percentages(call, 1, 100, &transmission) &&
           call_change(call, call->arguments[0], &panes, &transmission);
}

bool run_sun(const Call *call)
{
    Span rest = call->arguments[0];
    Fixed16 hours = 0, minutes = 0;
    int32_t ticks = 0;
    bool sweeps = call->argument_count > 1;
    if (!call_number(call, text_take_until(&rest, ":"), "an hour", 0, (1 + sweeps) * DAY_HOURS,
                     &hours) ||
        (rest.length && !call_number(call, rest, "minutes", 0, 59, &minutes)) ||
        (sweeps && !call_ticks(call, call->arguments[1], &ticks)))
        return false;
    Sun *sun = &call->game->sun;
    Fixed24 goal = (hours + minutes / 60) << 8;
    sun->sweep = goal - sun->hours;
    sun->sweep_ticks = ticks;
    if (!ticks)
        sun_set(sun, &call->game->dimmers, goal);
    return true;
}

bool run_day(const Call *call)
{
    Fixed16 seconds = 0;
    if (!call_number(call, call->arguments[0], "seconds", 0, INT16_MAX, &seconds))
        return false;
    call->game->sun.pace =
        seconds ? DAY_HOURS * FIXED24_ONE / int_max(ticks_of_seconds(seconds), 1) : 0;
    return true;
}

bool run_flicker(const Call *call)
{
    bool on = false;
    if (!call_switch(call, call->arguments[0], &on))
        return false;
    game_still_flicker(call->game, !on);
    return true;
}

bool run_hand_lamp(const Call *call)
{
    return call_switch(call, call->arguments[0], &call->game->beams.has_hand_lamp);
}

bool run_fog(const Call *call)
{
    Fixed16 density = 0;
    Fixed16 colour[3] = {0};
    if (!call_number(call, call->arguments[0], "a density", 0, FOG_LIMIT, &density) ||
        !read_percentages(call, 1, 100, colour))
        return false;
    call->game->air.fog = density;
    if (call->argument_count > 1)
        call->game->air.colour =
            (Rgb){(uint8_t)(colour[0] * 255 >> 16), (uint8_t)(colour[1] * 255 >> 16),
                  (uint8_t)(colour[2] * 255 >> 16)};
    return true;
}

bool run_horizon(const Call *call)
{
    Fixed16 distance = 0;
    if (!call_number(call, call->arguments[0], "a distance", 0, 2 * LEVEL_EXTENT, &distance))
        return false;
    call->game->air.horizon = distance;
    return true;
}

static const char *filter_name(int32_t filter)
{
    return filter == 0 ? "fog" : filter == 1 ? "rain" : "edge";
}

bool run_filter(const Call *call)
{
    Air *air = &call->game->air;
    Fixed16 *const amounts[] = {&air->mist, &air->rain, &air->edge_fade};
    int32_t filter = 0;
    Fixed16 amount = 0;
    if (!call_choice(call, call->arguments[0], filter_name, 3, &filter) ||
        !read_percentages(call, 1, 100, &amount))
        return false;
    *amounts[filter] = amount;
    return true;
}
