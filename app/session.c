#include "app/session.h"

#include <stdio.h>

#include "app/message.h"
#include "app/platform.h"
#include "app/play/console.h"

static void print_line(void *context, const char *line)
{
    (void)context;
    char escaped[4 * CONSOLE_LINE_SIZE];
    message_escape(escaped, sizeof escaped, line, ESCAPE_TERMINAL);
    printf("%s\n", escaped);
}

static bool run_scripts(Game *game, const Words *scripts)
{
    ConsoleOutput output = {.print = print_line};
    for (int i = 0; i < scripts->count && !game_is_over(game); i++) {
        if (!console_run(game, scripts->words[i], &output)) {
            message_error("--do: %s", output.error);
            return false;
        }
    }
    return true;
}

Status session_begin(Session *session, const Options *options, const Level *level)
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
    if (!run_scripts(session->game, &options->scripts))
        return STATUS_WRONG_USAGE;
    session->threads = platform_start_jobs(&session->drawing.jobs, options->threads);
    return STATUS_DONE;
}

void session_end(Session *session)
{
    platform_stop_jobs(&session->drawing.jobs);
    memory_destroy_arena(&session->arena);
}

View session_view(Session *session)
{
    View view = game_view(session->game, FIXED16_ONE);
    view.fov = session->options->fov;
    return view;
}
