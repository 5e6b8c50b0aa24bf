#include "app/commands/session.h"

#include <stdio.h>

#include "app/platform/message.h"
#include "app/platform/platform.h"
#include "app/viewer/console/console.h"

static void print_line(void *context, const char *line)
{
    (void)context;
    char escaped[4 * CONSOLE_LINE_SIZE];
    message_escape(escaped, sizeof escaped, line, ESCAPE_TERMINAL);
    printf("%s\n", escaped);
}

static bool run_scripts(Session *session)
{
    const Words *scripts = &session->options->scripts;
    for (int i = 0; i < scripts->count; i++) {
        ConsoleOutput output = {.print = print_line};
        if (!console_run(session->game, scripts->words[i], &output)) {
            message_error("--do: %s", output.error);
            return false;
        }
        if (*output.rest)
            session->scripts_left.words[session->scripts_left.count++] = output.rest;
    }
    return true;
}

static bool open_replay(Session *session)
{
    const char *path = session->options->replay;
    if (!platform_read_file(&session->replaying, path, RECORDING_SIZE))
        return false;
    const char *fault = replay_open(
        &session->replay, (Span){(const char *)session->replaying.memory, session->replaying.used},
        session->level);
    if (fault)
        message_error("%s:%u: %s", path, (unsigned)session->replay.line, fault);
    else if (session->replay.is_unverified)
        message_note("warning: %s: the level is baked differently from when this was recorded; if "
                     "it is another level, or has been edited, the walk will go astray",
                     path);
    return !fault;
}

static bool start_recording(Session *session)
{
    if (!recording_begin(&session->recording, session->options->record, session->level))
        return false;
    if (session->options->has_pose) {
        char line[CONSOLE_LINE_SIZE];
        Writer writer = text_writer(line, sizeof line);
        text_write(&writer, "goto ");
        text_write_pose(&writer, session->options->pose);
        recorder_add_command(&session->recording.recorder, text_span(line));
    }
    return true;
}

static bool equip(Session *session, const LevelList *level_list)
{
    const Options *options = session->options;
    if ((options->replay && !open_replay(session)) ||
        (options->record && !start_recording(session)))
        return false;
    game_attach(session->game, &(GameTools){level_list ? *level_list : (LevelList){0},
                                            options->record ? &session->recording.recorder : NULL,
                                            options->replay ? &session->replay : NULL});
    return true;
}

Status session_begin(Session *session, const Options *options, const Level *level,
                     const LevelList *level_list)
{
    *session = (Session){.options = options, .level = level, .cpu = options->cpu};
    session->drawing = (RendererOptions){.width = options->width,
                                         .height = options->height,
                                         .vga = options->vga,
                                         .kernel = platform_choose_kernel(&session->cpu)};
    Arena measure = {0};
    game_create(&measure, level);
    if (!session->drawing.kernel || !memory_create_arena(&session->arena, measure.used))
        return STATUS_FAILED;

    session->game = game_create(&session->arena, level);
    game_show_hud(session->game, options->command == COMMAND_WALK);
    game_set_brightness(session->game, options->brightness);
    game_still_flicker(session->game, options->stills_flicker);
    if (options->has_pose)
        game_place(session->game, options->pose);
    if (!equip(session, level_list))
        return STATUS_FAILED;
    if (options->tours)
        console_run(session->game, "tour on", &(ConsoleOutput){0});
    while (options->command != COMMAND_WALK && !options->is_series &&
           game_replay_tick(session->game))
        continue;
    if (!run_scripts(session))
        return STATUS_WRONG_USAGE;
    session->threads = platform_start_jobs(&session->drawing.jobs, options->threads);
    return STATUS_DONE;
}

bool session_end(Session *session, bool has_failed)
{
    bool saved = recording_end(&session->recording, has_failed);
    platform_stop_jobs(&session->drawing.jobs);
    memory_destroy_arena(&session->replaying);
    memory_destroy_arena(&session->arena);
    return saved;
}

View session_view(Session *session, Fixed16 blend)
{
    View view = game_view(session->game, blend);
    view.fov = session->options->fov;
    return view;
}
