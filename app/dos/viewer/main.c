/* The viewer's main() on DOS. */
#include <stdio.h>

#include "app/commands/commands.h"
#include "app/dos/levels/catalogue.h"
#include "app/dos/platform/memory.h"
#include "app/dos/viewer/arguments.h"
#include "app/dos/viewer/crash.h"
#include "app/dos/viewer/render_target.h"
#include "app/dos/viewer/walk.h"
#include "app/platform/message.h"

/* DJGPP would otherwise take the * and ? of an argument for wildcards. */
char **__crt0_glob_function(char *argument);
char **__crt0_glob_function(char *argument)
{
    (void)argument;
    return NULL;
}

static Status draw_level(Session *session, const void *context)
{
    (void)context;
    const Options *options = session->options;
    return options->command == COMMAND_SHOT    ? shot_run(session, options->output)
           : options->command == COMMAND_BENCH ? bench_run(session)
                                               : dos_walk_run(session);
}

/* Asks for the world and the renderer at once, so that a refusal names the whole amount. */
static bool has_memory_for(const kl_level *level, const Options *options)
{
    return memory_can_get(kl_world_size(level, &VIEWER_WORLD_DEF) +
                          render_target_least_memory(level, options));
}

static Status use_level(const Options *options, const char *own_path)
{
    DosCatalogue catalogue;
    if (!dos_catalogue_open(&catalogue, options->level, own_path))
        return STATUS_FAILED;
    Status status = STATUS_DONE;
    if (options->command == COMMAND_INFO)
        info_run(catalogue.levels.current, NULL, 0, options->json);
    else if (!has_memory_for(catalogue.levels.current, options))
        status = STATUS_FAILED;
    else
        status = level_runner_run(options, &catalogue.levels, draw_level, NULL);
    dos_catalogue_close(&catalogue);
    memory_report_swapping(); /* only now, since a change of video mode clears the screen */
    return status;
}

int main(int argc, char **argv)
{
    (void)argc;
    crash_report_begin();
    Options options;
    if (!dos_arguments_read(&options, argv + 1))
        return STATUS_WRONG_USAGE;
    if (options.command == COMMAND_BAKE) {
        message_error("%s: DOS has no baker; bake it on Linux", options.level);
        return STATUS_FAILED;
    }
    if (options.command == COMMAND_DEVICES) {
        message_error("devices: DOS always uses the VGA card, the keyboard and the mouse driver");
        return STATUS_FAILED;
    }
    if (options.command == COMMAND_HELP)
        options_print_help();
    else if (options.command == COMMAND_VERSION)
        printf("kinlamp %s\n", kl_version());
    else
        return use_level(&options, argv[0]);
    return STATUS_DONE;
}
