/* The viewer's main() on Linux. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/commands/commands.h"
#include "app/linux/levels/catalogue.h"
#include "app/linux/levels/warning_list.h"
#include "app/linux/viewer/arguments.h"
#include "app/linux/viewer/devices.h"
#include "app/linux/viewer/walk.h"
#include "app/platform/message.h"
#include "app/platform/platform.h"

static Status draw_level(Session *session, const void *unused)
{
    (void)unused;
    const Options *options = session->options;
    return options->command == COMMAND_SHOT ? shot_run(session, options->output)
                                            : bench_run(session);
}

static void describe(const Options *options, const kl_level *level)
{
    NearbyLevels list = options->level ? nearby_levels_inside(options->level) : (NearbyLevels){0};
    const char *names[NEARBY_LEVEL_LIMIT];
    for (int i = 0; i < list.count; i++)
        names[i] = list.entries[i].name;
    info_run(level, names, list.count, options->json);
    nearby_levels_free(&list);
}

static Status use_level(const Options *options, const Settings *settings)
{
    bool lists_warnings =
        options->command == COMMAND_INFO && !options->json && isatty(STDOUT_FILENO);
    SourceOptions search = {.wad_paths = options->wad_paths.words,
                            .wad_path_count = options->wad_paths.count,
                            .map = options->map,
                            .iwad = options->iwad,
                            .scale = options->scale,
                            .up = options->up,
                            .is_walked = options->command == COMMAND_WALK,
                            .keeps_quiet = lists_warnings,
                            .small = options->small,
                            .threads = options->threads};
    if (options->command == COMMAND_BAKE)
        return level_source_bake(options->level, options->output, &search) ? STATUS_DONE
                                                                           : STATUS_FAILED;
    Catalogue catalogue;
    if (!catalogue_open(&catalogue, options->level, &search))
        return STATUS_FAILED;
    Status status = STATUS_DONE;
    if (options->command == COMMAND_INFO)
        describe(options, catalogue.levels.current);
    else if (options->command == COMMAND_WALK)
        status = walk_run(options, &catalogue, settings);
    else
        status = level_runner_run(options, &catalogue.levels, draw_level, NULL);
    if (lists_warnings)
        warning_list_name_point_file(catalogue_current(&catalogue));
    catalogue_close(&catalogue);
    return status;
}

/* Checks the display and the CPU first, so that nobody sits through a bake only to be refused. */
static bool check_display_and_cpu(const Options *options)
{
    kl_error error;
    if (kl_screen_check(&(kl_screen_def){.kind = options->screen}, &error) != KL_OK) {
        message_error("--display window: %s", error.message); /* no other kind fails this early */
        return false;
    }
    return options_check_cpu(options);
}

/* Only walking has settings, so that a shot is the same for everyone. */
static Status load_settings_and_use_level(Options *options)
{
    Settings settings = settings_defaults();
    Status status = STATUS_FAILED;
    if (check_display_and_cpu(options) &&
        (options->command != COMMAND_WALK || settings_load(&settings))) {
        options->fov = options->fov ? options->fov : settings.fov;
        options->brightness = settings.brightness;
        options->stills_flicker = !settings.flickers;
        status = use_level(options, &settings);
    }
    settings_free(&settings);
    return status;
}

static Status run(Options *options)
{
    if (options->command == COMMAND_HELP)
        options_print_help();
    else if (options->command == COMMAND_VERSION)
        printf("kinlamp %s\n", kl_version());
    else if (options->command == COMMAND_DEVICES)
        devices_print();
    else
        return load_settings_and_use_level(options);
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    Options options;
    Status status = arguments_read(&options, argc, argv) ? run(&options) : STATUS_WRONG_USAGE;
    errno = EIO; /* for a write that failed earlier */
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        message_error("standard output: cannot write it: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
