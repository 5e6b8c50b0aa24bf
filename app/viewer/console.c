#include "app/viewer/console.h"

#include "app/library/convert.h"
#include "app/viewer/hud/readout.h"
#include "app/viewer/state.h"
#include "app/viewer/touring.h"
#include "data/base/ticks.h"

/* The context of each Call. */
typedef struct Console {
    Viewer *viewer;
    ConsoleOutput *output;
} Console;

static Viewer *viewer_of(const Call *call)
{
    return ((const Console *)call->context)->viewer;
}

static void print(const Call *call, const char *line)
{
    const ConsoleOutput *output = ((const Console *)call->context)->output;
    output->print(output->context, line);
}

/* Hands on a command that the world implements: see data/world/commands.c. */
static bool run_in_world(const Call *call)
{
    char line[CONSOLE_LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    text_write_span(&writer, call->line);
    if (call->line.length >= sizeof line)
        return call_refuse(call, call->line, "a shorter command");
    if (kl_world_command(viewer_of(call)->world, line) == KL_OK)
        return true;
    writer = text_writer(call->error, COMMAND_ERROR_SIZE);
    text_write(&writer, kl_world_error(viewer_of(call)->world));
    return false;
}

static bool run_view(const Call *call)
{
    static const char *const NAMES[] = {
        [KL_VIEW_LIT] = "lit",        [KL_VIEW_UNLIT] = "unlit", [KL_VIEW_LIGHT] = "light",
        [KL_VIEW_FLAT] = "flat",      [KL_VIEW_WIRE] = "wire",   [KL_VIEW_CELLS] = "cells",
        [KL_VIEW_NORMALS] = "normals"};
    int32_t mode = 0;
    if (!call_choice(call, call->arguments[0], name_in_array, NAMES, sizeof NAMES / sizeof *NAMES,
                     &mode))
        return false;
    viewer_of(call)->shown.mode = (kl_view_mode)mode;
    return true;
}

static bool run_show(const Call *call)
{
    static const char *const NAMES[SHOWABLE_COUNT] = {
        [SHOW_MOVERS] = "movers", [SHOW_OBJECTS] = "objects", [SHOW_FLARES] = "flares",
        [SHOW_HUD] = "hud",       [SHOW_STATS] = "stats",     [SHOW_READOUT] = "readout"};
    int32_t which = 0;
    return call_choice(call, call->arguments[0], name_in_array, NAMES, SHOWABLE_COUNT, &which) &&
           call_switch(call, call->arguments[1], &viewer_of(call)->shown.shows[which]);
}

static bool run_hand_lamp(const Call *call)
{
    return call_switch(call, call->arguments[0], &viewer_of(call)->shown.has_hand_lamp);
}

static bool run_brightness(const Call *call)
{
    Fixed16 steps = 0;
    if (!call_number(call, call->arguments[0], "steps", -KL_BRIGHTNESS_LIMIT, KL_BRIGHTNESS_LIMIT,
                     &steps))
        return false;
    viewer_set_brightness(viewer_of(call), (steps + FIXED16_ONE / 2) >> 16);
    return true;
}

static bool run_pause(const Call *call)
{
    viewer_of(call)->shown.is_paused ^= true;
    return true;
}

static bool run_quit(const Call *call)
{
    viewer_of(call)->is_over = true;
    return true;
}

/* Holds the actions down for the seconds in `word`. */
static bool pass_time(const Call *call, TextSpan word, uint32_t actions)
{
    Viewer *viewer = viewer_of(call);
    Fixed16 seconds = 0;
    if (!call_seconds(call, word, &seconds))
        return false;
    const int32_t ticks = ticks_of_duration(seconds);
    if (viewer->replay && viewer->replay->is_pacing) {
        viewer->replay->input = (kl_input){.held = actions, .pressed = actions};
        viewer->replay->held_ticks = ticks;
        return true;
    }
    for (int32_t i = 0; i < ticks && !viewer->is_over; i++)
        viewer_advance(viewer, &(kl_input){.held = actions, .pressed = i ? 0 : actions}, true);
    return true;
}

static const char *name_of_action(const void *unused, int32_t number)
{
    (void)unused;
    return kl_action_name(number);
}

static bool run_hold(const Call *call)
{
    uint32_t actions = 0;
    for (TextSpan rest = call->arguments[0]; rest.length;) {
        int32_t number = 0;
        if (!call_choice(call, text_take_until(&rest, "+"), name_of_action, NULL, KL_ACTION_COUNT,
                         &number))
            return false;
        actions |= (uint32_t)1 << number;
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
    text_write_pose(&writer, pose_from_kl(viewer_eye(viewer_of(call), KL_ONE)));
    print(call, line);
    return true;
}

static bool run_readout(const Call *call)
{
    char text[8 * CONSOLE_LINE_SIZE];
    Writer writer = text_writer(text, sizeof text);
    const kl_view view = viewer_view(viewer_of(call), KL_ONE);
    readout_write(&writer, viewer_of(call)->world, &view, KL_SHARE_LIMIT - 1);
    for (TextSpan rest = text_span(text); rest.length;) {
        char line[CONSOLE_LINE_SIZE];
        writer = text_writer(line, sizeof line);
        text_write_span(&writer, text_take_until(&rest, "\n"));
        print(call, line);
    }
    return true;
}

static bool run_goto(const Call *call)
{
    Pose pose = pose_from_kl(viewer_eye(viewer_of(call), KL_ONE));
    for (int i = 0; i < 3; i++)
        if (!call_number(call, call->arguments[i], "a coordinate", -KL_EXTENT, KL_EXTENT,
                         &pose.position.axis[i]))
            return false;
    if (call->argument_count > 3 &&
        (!call_number(call, call->arguments[3], "a yaw", -INT16_MAX, INT16_MAX, &pose.yaw) ||
         !call_number(call, call->arguments[4], "a pitch", -90, 90, &pose.pitch)))
        return false;
    return viewer_place(viewer_of(call), pose_to_kl(pose));
}

static bool run_tour(const Call *call)
{
    bool on = false;
    if (!call_switch(call, call->arguments[0], &on))
        return false;
    if (on)
        touring_start(viewer_of(call));
    else
        touring_end(viewer_of(call));
    return true;
}

static bool run_map(const Call *call)
{
    return viewer_go_to_level(viewer_of(call), call->arguments[0]) ||
           call_refuse(call, call->arguments[0],
                       "a level that is beside this one or in its archive");
}

static bool run_help(const Call *call);

static const CommandSpec COMMANDS[] = {
    {"brightness", "STEPS", {1, 1}, run_brightness, FOR_PEOPLE},
    {"day", .run = run_in_world, FOR_LEVELS},
    {"door", .run = run_in_world, FOR_LEVELS},
    {"filter", .run = run_in_world, FOR_LEVELS},
    {"flicker", .run = run_in_world, FOR_PEOPLE},
    {"fog", .run = run_in_world, FOR_LEVELS},
    {"glass", .run = run_in_world, FOR_LEVELS},
    {"goto", "X Y Z [YAW PITCH]", {3, 5}, run_goto, FOR_PEOPLE},
    {"gravity", .run = run_in_world, FOR_PEOPLE},
    {"hand-lamp", "on|off", {1, 1}, run_hand_lamp, FOR_LEVELS},
    {"help", "nothing more", {0, 0}, run_help, FOR_PEOPLE},
    {"hold", "ACTION SECONDS", {2, 2}, run_hold, FOR_PEOPLE},
    {"horizon", .run = run_in_world, FOR_LEVELS},
    {"lamp", .run = run_in_world, FOR_LEVELS},
    {"map", "NAME", {1, 1}, run_map, FOR_PEOPLE},
    {"pause", "nothing more", {0, 0}, run_pause, FOR_PEOPLE},
    {"pose", "nothing more", {0, 0}, run_pose, FOR_PEOPLE},
    {"quit", "nothing more", {0, 0}, run_quit, FOR_PEOPLE},
    {"readout", "nothing more", {0, 0}, run_readout, FOR_PEOPLE},
    {"show", "movers|objects|flares|hud|stats|readout on|off", {2, 2}, run_show, FOR_LEVELS},
    {"sun", .run = run_in_world, FOR_LEVELS},
    {"tour", "on|off", {1, 1}, run_tour, FOR_PEOPLE},
    {"view", "lit|unlit|light|flat|wire|cells|normals", {1, 1}, run_view, FOR_LEVELS},
    {"wait", "SECONDS", {1, 1}, run_wait, FOR_PEOPLE},
    {0},
};

static bool run_help(const Call *call)
{
    char line[CONSOLE_LINE_SIZE];
    Writer writer = text_writer(line, sizeof line);
    for (const CommandSpec *command = COMMANDS; command->name; command++) {
        text_write(&writer, command == COMMANDS ? "commands: " : " ");
        text_write(&writer, command->name);
    }
    print(call, line);
    return true;
}

/* Returns the row that ends the table if there is no such command. */
static const CommandSpec *find_command(TextSpan name)
{
    const CommandSpec *command = COMMANDS;
    while (command->name && !text_equals(name, command->name))
        command++;
    return command;
}

bool console_has_command(TextSpan name)
{
    return find_command(name)->name != NULL;
}

static bool run_all(Viewer *viewer, TextSpan commands, ConsoleOutput *output, Recorder *recorder,
                    Audience audience)
{
    output->error[0] = '\0';
    while (commands.length && !viewer->is_over) {
        TextSpan command = text_take_until(&commands, COMMAND_SEPARATORS);
        if (!command_run(COMMANDS, command, audience, &(Console){viewer, output}, output->error))
            return false;
        if (recorder && !viewer->is_over)
            recorder_add_command(recorder, command);
    }
    output->rest = commands.length ? commands.start : "";
    return true;
}

bool console_run(Viewer *viewer, const char *commands, ConsoleOutput *output)
{
    return run_all(viewer, text_span(commands), output, viewer->recorder, FOR_PEOPLE);
}

bool console_run_unrecorded(Viewer *viewer, TextSpan commands, ConsoleOutput *output)
{
    return run_all(viewer, commands, output, NULL, FOR_PEOPLE);
}

void console_run_for_level(Viewer *viewer, const char *commands)
{
    ConsoleOutput output = {0};
    if (!run_all(viewer, text_span(commands), &output, NULL, FOR_LEVELS))
        viewer_notice(viewer, output.error);
}

void console_run_for_view(Viewer *viewer, const char *commands)
{
    ConsoleOutput output = {0};
    for (TextSpan rest = text_span(commands); rest.length;) {
        TextSpan line = text_take_until(&rest, COMMAND_SEPARATORS), words = line;
        if (find_command(text_take_word(&words))->run != run_in_world &&
            !run_all(viewer, line, &output, NULL, FOR_LEVELS)) {
            viewer_notice(viewer, output.error);
            return;
        }
    }
}
