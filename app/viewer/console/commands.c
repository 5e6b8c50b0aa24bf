#include "app/viewer/console/commands.h"

#include "app/viewer/console/light_commands.h"
#include "app/viewer/hud/readout.h"
#include "app/viewer/state.h"
#include "render/view/palette.h"

static const char *view_name(int32_t mode)
{
    static const char *const names[VIEW_MODE_COUNT] = {
        [VIEW_LIT] = "lit",        [VIEW_UNLIT] = "unlit", [VIEW_LIGHT] = "light",
        [VIEW_FLAT] = "flat",      [VIEW_WIRE] = "wire",   [VIEW_CELLS] = "cells",
        [VIEW_NORMALS] = "normals"};
    return names[mode];
}

static bool run_view(const Call *call)
{
    int32_t mode = 0;
    if (!call_choice(call, call->arguments[0], view_name, VIEW_MODE_COUNT, &mode))
        return false;
    call->game->mode = (ViewMode)mode;
    return true;
}

static const char *layer_name(int32_t layer)
{
    static const char *const names[LAYER_COUNT] = {
        [LAYER_MOVERS] = "movers", [LAYER_OBJECTS] = "objects", [LAYER_FLARES] = "flares",
        [LAYER_HUD] = "hud",       [LAYER_STATS] = "stats",     [LAYER_READOUT] = "readout"};
    return names[layer];
}

static bool run_show(const Call *call)
{
    int32_t layer = 0;
    return call_choice(call, call->arguments[0], layer_name, LAYER_COUNT, &layer) &&
           call_switch(call, call->arguments[1], &call->game->shown[layer]);
}

static bool run_brightness(const Call *call)
{
    Fixed16 steps = 0;
    if (!call_number(call, call->arguments[0], "steps", -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT,
                     &steps))
        return false;
    game_set_brightness(call->game, (steps + FIXED16_ONE / 2) >> 16);
    return true;
}

static bool run_pause(const Call *call)
{
    call->game->paused = !call->game->paused;
    return true;
}

static bool run_quit(const Call *call)
{
    call->game->over = true;
    return true;
}

static bool pass_time(const Call *call, Span word, ActionSet actions)
{
    int32_t ticks = 0;
    if (!call_ticks(call, word, &ticks))
        return false;
    Replay *replay = call->game->replay;
    if (replay && replay->is_pacing) {
        replay->controls = (Controls){.held = actions, .pressed = actions};
        replay->held_ticks = ticks;
        return true;
    }
    for (int32_t i = 0; i < ticks && !call->game->over; i++)
        game_advance(call->game, &(Controls){.held = actions, .pressed = i ? 0 : actions}, true);
    return true;
}

static const char *name_of_action(int32_t action)
{
    return action_name((Action)action);
}

static bool run_hold(const Call *call)
{
    ActionSet actions = 0;
    Span rest = call->arguments[0];
    while (rest.length) {
        int32_t action = 0;
        if (!call_choice(call, text_take_until(&rest, "+"), name_of_action, ACTION_COUNT, &action))
            return false;
        actions |= action_bit((Action)action);
    }
    return pass_time(call, call->arguments[1], actions);
}

static bool run_wait(const Call *call)
{
    return pass_time(call, call->arguments[0], 0);
}

static bool run_pose(const Call *call)
{
    char line[CONSOLE_LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    text_write_pose(&writer, game_pose(call->game));
    call->output->print(call->output->context, line);
    return true;
}

static bool run_readout(const Call *call)
{
    char text[8 * CONSOLE_LINE_SIZE];
    Writer writer = text_writer(text, sizeof text);
    View view = game_view(call->game, FIXED16_ONE);
    readout_write(&writer, call->game, &view, READOUT_LAMP_LIMIT - 1);
    for (Span rest = text_span(text); rest.length;) {
        char line[CONSOLE_LINE_SIZE];
        writer = text_writer(line, sizeof line);
        text_write_span(&writer, text_take_until(&rest, "\n"));
        call->output->print(call->output->context, line);
    }
    return true;
}

static bool run_goto(const Call *call)
{
    Pose pose = game_pose(call->game);
    for (int i = 0; i < 3; i++)
        if (!call_number(call, call->arguments[i], "a coordinate", -LEVEL_EXTENT, LEVEL_EXTENT,
                         &pose.position.axis[i]))
            return false;
    if (call->argument_count > 3 &&
        (!call_number(call, call->arguments[3], "a yaw", -INT16_MAX, INT16_MAX, &pose.yaw) ||
         !call_number(call, call->arguments[4], "a pitch", -90, 90, &pose.pitch)))
        return false;
    return game_place(call->game, pose);
}

static bool run_gravity(const Call *call)
{
    return call_number(call, call->arguments[0], "units a second squared", GRAVITY_LEAST,
                       GRAVITY_MOST, &call->game->trace.gravity);
}

static const char *mover_name(const Level *level, uint32_t index)
{
    return level->names + level->movers[index].name;
}

/* A percentage, and a count of ticks. */
static void hold_mover(Game *game, uint32_t index, const Fixed16 *values)
{
    Fixed16 goal = values[0] / 100;
    if (values[1])
        doors_glide(&game->doors, index, goal, values[1]);
    else
        doors_hold(&game->doors, index, goal);
}

static bool run_door(const Call *call)
{
    const Things movers = {"mover", call->game->level->mover_count, mover_name, hold_mover};
    Fixed16 values[2] = {0};
    return call_number(call, call->arguments[1], "a percentage", 0, 100, &values[0]) &&
           (call->argument_count < 3 || call_ticks(call, call->arguments[2], &values[1])) &&
           call_change(call, call->arguments[0], &movers, values);
}

static bool run_tour(const Call *call)
{
    bool on = false;
    if (!call_switch(call, call->arguments[0], &on))
        return false;
    if (on)
        tour_start(call->game);
    else
        tour_end(call->game);
    return true;
}

static bool run_map(const Call *call)
{
    return game_go_to_level(call->game, call->arguments[0]) ||
           call_refuse(call, call->arguments[0],
                       "a level that is beside this one or in its archive");
}

static bool run_help(const Call *call)
{
    char line[CONSOLE_LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    for (const Command *command = COMMANDS; command->name; command++) {
        text_write(&writer, command == COMMANDS ? "commands: " : " ");
        text_write(&writer, command->name);
    }
    call->output->print(call->output->context, line);
    return true;
}

const Command COMMANDS[] = {
    {"brightness", "STEPS", {1, 1}, run_brightness, FOR_PEOPLE},
    {"day", "SECONDS", {1, 1}, run_day, FOR_LEVELS},
    {"door", "NAME PERCENT [SECONDS]", {2, 3}, run_door, FOR_LEVELS},
    {"filter", "fog|rain|edge PERCENT", {2, 2}, run_filter, FOR_LEVELS},
    {"flicker", "on|off", {1, 1}, run_flicker, FOR_PEOPLE},
    {"fog", "DENSITY [R G B]", {1, 4}, run_fog, FOR_LEVELS},
    {"glass", "NAME PERCENT", {2, 2}, run_glass, FOR_LEVELS},
    {"goto", "X Y Z [YAW PITCH]", {3, 5}, run_goto, FOR_PEOPLE},
    {"gravity", "UNITS", {1, 1}, run_gravity, FOR_PEOPLE},
    {"hand-lamp", "on|off", {1, 1}, run_hand_lamp, FOR_LEVELS},
    {"help", "nothing more", {0, 0}, run_help, FOR_PEOPLE},
    {"hold", "ACTION SECONDS", {2, 2}, run_hold, FOR_PEOPLE},
    {"horizon", "DISTANCE", {1, 1}, run_horizon, FOR_LEVELS},
    {"lamp", "NAME PERCENT [R G B]", {2, 5}, run_lamp, FOR_LEVELS},
    {"map", "NAME", {1, 1}, run_map, FOR_PEOPLE},
    {"pause", "nothing more", {0, 0}, run_pause, FOR_PEOPLE},
    {"pose", "nothing more", {0, 0}, run_pose, FOR_PEOPLE},
    {"quit", "nothing more", {0, 0}, run_quit, FOR_PEOPLE},
    {"readout", "nothing more", {0, 0}, run_readout, FOR_PEOPLE},
    {"show", "movers|objects|flares|hud|stats|readout on|off", {2, 2}, run_show, FOR_LEVELS},
    {"sun", "HH:MM [SECONDS]", {1, 2}, run_sun, FOR_LEVELS},
    {"tour", "on|off", {1, 1}, run_tour, FOR_PEOPLE},
    {"view", "lit|unlit|light|flat|wire|cells|normals", {1, 1}, run_view, FOR_LEVELS},
    {"wait", "SECONDS", {1, 1}, run_wait, FOR_PEOPLE},
    {0},
};
