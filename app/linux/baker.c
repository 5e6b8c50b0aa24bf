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
#include <sys/stat.h>
#include <unistd.h>

#include "app/linux/bake_display.h"
#include "app/linux/bake_inputs.h"
#include "app/linux/output_file.h"
#include "app/linux/point_file.h"
#include "app/message.h"
#include "data/bake/bake.h"
#include "data/bake/kin_writer.h"
#include "data/bake/shrink.h"
#include "data/import/file_bytes.h"
#include "data/import/import.h"

enum { EXIT_USAGE = 2, THREAD_LIMIT = 1024, BACKGROUND_NICENESS = 10 };

typedef struct Bake {
    const char *source, *output;
    const char **wad_paths;
    const char *map, *iwad;
    double scale;
    char up;
    int small, is_rough;
    int for_cache;        /* the file is to say what it was baked from */
    int is_in_background; /* it gives way, and sends its inputs to standard output */
    BakeInputs inputs;
    BakeDisplay display;
    char point_file[PATH_MAX];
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

/* It must not bake on once the player has gone, which it may have done already. */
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
        /* The rest are for baker_call.c. */
        {"parent", required_argument, NULL, 'p'},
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
    bake_display_progress(&((Bake *)context)->display, stage, portion);
}

static void on_input(void *context, const char *path)
{
    Bake *bake = context;
    size_t start = bake->inputs.size;
    if (bake->for_cache || bake->is_in_background)
        bake_inputs_add(&bake->inputs, path);
    if (bake->is_in_background) {
        fwrite(bake->inputs.bytes + start, 1, bake->inputs.size - start, stdout);
        fflush(stdout);
    }
}

static const char *on_leak(void *context, const Point *points, int count)
{
    Bake *bake = context;
    return point_file_write(bake->point_file, bake->output, points, count) ? bake->point_file
                                                                           : NULL;
}

static bool check_output(const Bake *bake, Report *report)
{
    struct stat source, output;
    if (stat(bake->source, &source) == 0 && stat(bake->output, &output) == 0 &&
        source.st_dev == output.st_dev && source.st_ino == output.st_ino)
        return report_error(report, "%s: that is the source; name another output", bake->output);
    const char *cause = output_file_check(bake->output);
    return !cause || report_error(report, "%s: cannot write it: %s", bake->output, cause);
}

/* Nothing is saved that the player would refuse. */
static bool save(const Bake *bake, const KinFile *file, Report *report)
{
    if (!file->bytes || file->size > (size_t)FILE_MEGABYTE_LIMIT << 20)
        return report_error(report, "%s: the baked level needs %zu MB, past the limit of %s",
                            bake->source, file->size >> 20, file->bytes ? "a file" : "memory");
    const char *cause = level_open(&(Level){0}, file->bytes, file->size);
    if (cause)
        return report_error(report, "%s: the baker made a faulty level, which is a bug: %s",
                            bake->source, cause);
    cause = output_file_write(bake->output, file->bytes, file->size);
    return !cause || report_error(report, "%s: cannot write it: %s", bake->output, cause);
}

static bool bake_scene(const Bake *bake, const Scene *scene, Report *report)
{
    Draft draft = draft_create();
    bool baked = bake_level(&draft, scene, report);
    if (baked) {
        Level level = draft_level(&draft);
        bool vouches = bake->for_cache && bake_inputs_untouched(&bake->inputs);
        KinFile file = kin_write(&level, bake->inputs.bytes, vouches ? bake->inputs.size : 0);
        baked = save(bake, &file, report);
        free(file.bytes);
    }
    draft_free(&draft);
    return baked;
}

static bool run(const Bake *bake, Report *report)
{
    char self[PATH_MAX];
    if (bake->is_in_background)
        setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS);
    if (realpath("/proc/self/exe", self))
        report_input(report, self);
    ImportOptions options = {
        bake->wad_paths, COUNT(bake->wad_paths), bake->map, bake->scale, bake->up, bake->iwad};
    Scene scene;
    if (!check_output(bake, report) || !import_scene(&scene, bake->source, &options, report))
        return false;
    if (bake->small)
        shrink_scene(&scene);
    if (bake->is_rough)
        bake_roughen(&scene);
    bool baked = bake_scene(bake, &scene, report);
    scene_free(&scene);
    return baked;
}

int main(int argc, char **argv)
{
    Bake bake = {.display = bake_display_create()};
    Warnings warnings = {0};
    Report report = {&warnings, on_progress, on_input, on_leak, .context = &bake};
    int status = !read_arguments(&bake, argc, argv) ? EXIT_USAGE
                 : run(&bake, &report)              ? EXIT_SUCCESS
                                                    : EXIT_FAILURE;
    char *spelt = warnings_spell(&warnings);
    for (int i = 0; i < COUNT(spelt); i += (int)strlen(spelt + i) + 1)
        bake_display_warn(&bake.display, spelt + i);
    arrfree(spelt);
    warnings_free(&warnings);
    bake_display_finish(&bake.display);
    if (status == EXIT_USAGE)
        message_error("usage: kinlamp-bake SOURCE -o OUT [--wad-path DIR]... [--threads N] "
                      "[--map NAME] [--iwad FILE] [--scale UNITS] [--up AXIS] [--small] [--rough]");
    else if (status == EXIT_FAILURE)
        message_error("%s", report.error);
    arrfree(bake.wad_paths);
    bake_inputs_free(&bake.inputs);
    return status;
}
