/* kinlamp-bake: turns a level source into a .kin file. It is a program of its own so that the
 * player needs none of its libraries, and outlives a crash in them. */
#include <getopt.h>
#include <limits.h>
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/baker/cache_upkeep.h"
#include "app/baker/point_file.h"
#include "app/baker/progress_bar.h"
#include "app/linux/levels/bake_inputs.h"
#include "app/linux/levels/level_cache.h"
#include "app/linux/levels/warning_list.h"
#include "app/linux/platform/input_files.h"
#include "app/linux/platform/output_file.h"
#include "app/platform/message.h"
#include "data/bake/bake.h"
#include "data/bake/kin_writer.h"
#include "data/bake/shrink.h"
#include "data/import/files/file_bytes.h"
#include "data/import/import.h"
#include "data/import/source_hash.h"

enum { EXIT_USAGE = 2, THREAD_LIMIT = 1024, BACKGROUND_NICENESS = 10 };

typedef struct InputName {
    char *key;
} InputName;

typedef struct Bake {
    const char *source, *output;
    const char **wad_paths;
    const char *map, *iwad;
    double scale;
    char up;
    int small, is_rough;
    int for_cache;        /* the output lists its inputs, and the player shows the warnings */
    const char *entry;    /* path of the cache entry that gets a copy; or NULL */
    int is_in_background; /* run at low priority, and list the inputs on standard output */
    BakeInputs inputs;
    InputName *input_names; /* an stb_ds set, so that each input is recorded once */
    ProgressBar bar;
    Point *leak; /* the line out of a leaking level, as an stb_ds array */
} Bake;

static bool set_threads(const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    bool valid = !*end && count >= 1 && count <= THREAD_LIMIT;
    if (valid)
        omp_set_num_threads((int)count);
    return valid;
}

/* Makes the baker end when the player does. `number` is the player's process id, which shows
 * whether it has ended already. */
static void end_with_parent(const char *number)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != strtol(number, NULL, 10))
        raise(SIGTERM);
}

/* Returns false if the option is unknown, or its value will not do. */
static bool set_option(Bake *bake, int option, const char *value)
{
    char *end;
    switch (option) {
    case 'o':
        return (bake->output = value);
    case 'm':
        return (bake->map = value);
    case 'i':
        return (bake->iwad = value);
    case 'e':
        return (bake->entry = value) && file_has_extension(value, ".kin");
    case 'w':
        arrput(bake->wad_paths, value);
        return true;
    case 'x':
        bake->scale = strtod(value, &end);
        return !*end && bake->scale > 0 && isfinite(bake->scale);
    case 'u':
        bake->up = value[0];
        return bake->up >= 'x' && bake->up <= 'z' && !value[1];
    case 'p':
        end_with_parent(value);
        return true;
    case 't':
        return set_threads(value);
    }
    return option == 0; /* a switch, which getopt_long() has set */
}

static bool read_arguments(Bake *bake, int count, char **arguments)
{
    const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"wad-path", required_argument, NULL, 'w'},
        {"threads", required_argument, NULL, 't'},
        {"map", required_argument, NULL, 'm'},
        {"iwad", required_argument, NULL, 'i'},
        {"scale", required_argument, NULL, 'x'},
        {"up", required_argument, NULL, 'u'},
        {"small", no_argument, &bake->small, true},
        {"rough", no_argument, &bake->is_rough, true},
        /* These last options are internal: baker_call.c passes them. */
        {"parent", required_argument, NULL, 'p'},
        {"entry", required_argument, NULL, 'e'},
        {"for-cache", no_argument, &bake->for_cache, true},
        {"background", no_argument, &bake->is_in_background, true},
        {0},
    };
    opterr = 0;
    for (int option; (option = getopt_long(count, arguments, "o:", options, NULL)) != -1;)
        if (!set_option(bake, option, optarg))
            return false;
    bake->source = arguments[optind];
    return optind == count - 1 && bake->output;
}

static void on_progress(void *context, const char *stage, double portion)
{
    progress_bar_show(&((Bake *)context)->bar, stage, portion);
}

static void on_input(void *context, const char *path)
{
    Bake *bake = context;
    size_t start = bake->inputs.size;
    if (shgeti(bake->input_names, path) >= 0)
        return;
    shputs(bake->input_names, (InputName){(char *)path});
    input_files_add(path);
    if (bake->for_cache || bake->is_in_background)
        bake_inputs_add(&bake->inputs, path);
    if (bake->is_in_background) {
        fwrite(bake->inputs.bytes + start, 1, bake->inputs.size - start, stdout);
        fflush(stdout);
    }
}

static void on_leak(void *context, const Point *points, int count)
{
    Bake *bake = context;
    memcpy(arraddnptr(bake->leak, count), points, count * sizeof *points);
}

static bool check_output(const Bake *bake, Report *report)
{
    const char *cause = output_file_check(bake->output, FILE_LEVEL);
    return !cause || report_error(report, "%s: cannot write it: %s", bake->output, cause);
}

/* A failure here is only a warning, since the level itself has been saved. */
static void store_in_cache(Bake *bake, const KinFile *file)
{
    char point_file[PATH_MAX];
    level_cache_point_file(point_file, bake->entry);
    unlink(point_file);
    uint64_t limit;
    if (!cache_read_size_limit(&limit)) {
        progress_bar_erase(&bake->bar);
        message_note("warning: the baked level is not cached, as KINLAMP_CACHE_MB is not a whole "
                     "number of megabytes");
        return;
    }
    const char *cause = cache_store(bake->entry, file->bytes, file->size, limit);
    if (!cause && bake->leak)
        cause = point_file_write(point_file, bake->entry, bake->leak, COUNT(bake->leak));
    progress_bar_erase(&bake->bar);
    if (cause)
        level_cache_warn(cause);
}

/* Writes the .kin file, after checking that the player would accept it. */
static bool save(const Bake *bake, const KinFile *file, Report *report)
{
    if (!file->bytes || file->size > (size_t)FILE_MEGABYTE_LIMIT << 20)
        return report_error(report, "%s: the baked level needs %zu MB, past the limit of %s",
                            bake->source, file->size >> 20, file->bytes ? "a file" : "memory");
    const char *cause = level_open(&(Level){0}, file->bytes, file->size, NULL);
    if (cause)
        return report_error(report, "%s: the baker made a faulty level, which is a bug: %s",
                            bake->source, cause);
    cause = output_file_write(bake->output, file->bytes, file->size);
    if (cause && (bake->for_cache || bake->is_in_background)) /* the output is a file in memory */
        return report_error(report, "%s: cannot hand the baked level to the player: %s",
                            bake->source, cause);
    return !cause || report_error(report, "%s: cannot write it: %s", bake->output, cause);
}

static bool bake_scene(Bake *bake, const Scene *scene, uint32_t source_hash, Report *report)
{
    Draft draft = draft_create();
    draft.header->source_hash = source_hash;
    bool baked = bake_level(&draft, scene, report);
    if (baked) {
        draft.warnings = warnings_format(report->warnings);
        Level level = draft_level(&draft);
        if (!bake_inputs_untouched(&bake->inputs))
            bake_inputs_invalidate(&bake->inputs);
        KinFile file =
            kin_write(&level, bake->for_cache ? bake->inputs.bytes : NULL, bake->inputs.size);
        baked = save(bake, &file, report);
        if (baked && bake->entry)
            store_in_cache(bake, &file);
        free(file.bytes);
    }
    draft_free(&draft);
    return baked;
}

static bool run(Bake *bake, Report *report)
{
    char real[PATH_MAX];
    if (bake->is_in_background)
        setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
    /* cache_upkeep.c relies on the baker and the source being the first two inputs. */
    report_input(report, realpath("/proc/self/exe", real) ? real : "/");
    report_input(report, realpath(bake->source, real) ? real : bake->source);
    ImportOptions options = {
        bake->wad_paths, COUNT(bake->wad_paths), bake->map, bake->scale, bake->up, bake->iwad};
    Scene scene;
    if (!check_output(bake, report) || !import_scene(&scene, bake->source, &options, report))
        return false;
    if (bake->small)
        shrink_scene(&scene);
    if (bake->is_rough)
        bake_roughen(&scene);
    bool baked = bake_scene(bake, &scene, source_hash(bake->source, &options), report);
    scene_free(&scene);
    return baked;
}

static void show_warnings(const Bake *bake, const Warnings *warnings)
{
    char *spelt = warnings_format(warnings), path[PATH_MAX];
    for (int i = 0; i < COUNT(spelt); i += (int)strlen(spelt + i) + 1)
        message_note("warning: %s", spelt + i);
    arrfree(spelt);
    if (!bake->leak || !file_has_extension(bake->output, ".kin"))
        return;
    const char *cause = point_file_write(path, bake->output, bake->leak, COUNT(bake->leak));
    if (cause)
        message_note("warning: %s: cannot write the point file: %s", path, cause);
    else
        message_note("warning: " POINT_FILE_ADVICE "%s", path);
}

int main(int argc, char **argv)
{
    Bake bake = {.bar = progress_bar_create()};
    sh_new_strdup(bake.input_names);
    Warnings warnings = {0};
    Report report = {&warnings, on_progress, on_input, on_leak, .context = &bake};
    int status = !read_arguments(&bake, argc, argv) ? EXIT_USAGE
                 : run(&bake, &report)              ? EXIT_SUCCESS
                                                    : EXIT_FAILURE;
    progress_bar_erase(&bake.bar);
    if (!bake.is_in_background && (!bake.for_cache || status != EXIT_SUCCESS))
        show_warnings(&bake, &warnings);
    warnings_free(&warnings);
    if (status == EXIT_USAGE)
        message_error("usage: kinlamp-bake SOURCE -o OUT [--wad-path DIR]... [--threads N] "
                      "[--map NAME] [--iwad FILE] [--scale UNITS] [--up AXIS] [--small] [--rough]");
    else if (status == EXIT_FAILURE)
        message_error("%s", report.error);
    arrfree(bake.wad_paths);
    arrfree(bake.leak);
    shfree(bake.input_names);
    bake_inputs_free(&bake.inputs);
    return status;
}
