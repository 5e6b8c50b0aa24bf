#include "app/commands/session.h"

#include <stdio.h>

#include "app/platform/message.h"
#include "app/platform/platform.h"
#include "app/viewer/console.h"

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
        if (!console_run(session->viewer, scripts->words[i], &output)) {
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
    const char *fault =
        replay_open(&session->replay,
                    (TextSpan){(const char *)session->replaying.memory, session->replaying.used},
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

static bool attach_tools(Session *session, const LevelList *level_list)
{
    const Options *options = session->options;
    if ((options->replay && !open_replay(session)) ||
        (options->record && !start_recording(session)))
        return false;
    viewer_attach(session->viewer,
                  &(ViewerTools){level_list ? *level_list : (LevelList){0},
                                 options->record ? &session->recording.recorder : NULL,
                                 options->replay ? &session->replay : NULL});
    return true;
}

static bool create_viewer(Session *session)
{
    session->world = kl_world_create(session->level, &VIEWER_WORLD_DEF, NULL);
    if (!session->world) {
        memory_report_lack(kl_world_size(session->level, &VIEWER_WORLD_DEF));
        return false;
    }
    Arena measure = {0};
    viewer_create(&measure, session->level, session->world);
    if (!memory_create_arena(&session->arena, measure.used))
        return false;
    session->viewer = viewer_create(&session->arena, session->level, session->world);
    return true;
}

Status session_begin(Session *session, const Options *options, const kl_level *level,
                     const LevelList *level_list)
{
    *session = (Session){.options = options, .level = level};
    session->drawing = (kl_renderer_def){.width = options->width,
                                         .height = options->height,
                                         .vga = options->vga,
                                         .cpu = options->cpu ? options->cpu : kl_cpu_best()};
    if (!options_check_cpu(options) || !create_viewer(session))
        return STATUS_FAILED;
    viewer_show_hud(session->viewer, options->command == COMMAND_WALK);
    viewer_set_brightness(session->viewer, options->brightness);
    if (options->stills_flicker)
        kl_world_command(session->world, "flicker off");
    if (options->has_pose)
        viewer_place(session->viewer, pose_to_kl(options->pose));
    if (!attach_tools(session, level_list))
        return STATUS_FAILED;
    if (options->tours)
        console_run(session->viewer, "tour on", &(ConsoleOutput){0});
    while (options->command != COMMAND_WALK && !options->is_series &&
           viewer_replay_tick(session->viewer))
        continue;
    if (!run_scripts(session))
        return STATUS_WRONG_USAGE;
    if (options->command != COMMAND_WALK) /* a walk's screen has threads of its own */
        session->threads = kl_threads_start(&session->drawing.jobs, options->threads);
    return STATUS_DONE;
}

bool session_end(Session *session, bool has_failed)
{
    bool saved = recording_end(&session->recording, has_failed);
    kl_threads_stop(&session->drawing.jobs);
    memory_destroy_arena(&session->replaying);
    memory_destroy_arena(&session->arena);
    kl_world_destroy(session->world);
    session->world = NULL;
    return saved;
}

kl_view session_view(Session *session, Fixed16 blend)
{
    kl_view view = viewer_view(session->viewer, blend);
    view.fov = session->options->fov;
    return view;
}
