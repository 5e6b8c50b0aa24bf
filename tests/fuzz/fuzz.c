#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/viewer/console.h"
#include "data/bake/bake.h"
#include "data/bake/common/stages.h"
#include "data/import/files/file_bytes.h"
#include "data/import/import.h"

/* The linker sends calls of these functions here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */
const char *__real_file_open(FileBytes *file, const char *path);
void __real_file_close(FileBytes *file);
__typeof__(file_open) __wrap_file_open;
__typeof__(file_close) __wrap_file_close;
__typeof__(arena_take) __wrap_arena_take;
__typeof__(viewer_advance) __real_viewer_advance, __wrap_viewer_advance;

const char *__wrap_file_open(FileBytes *file, const char *path)
{
    FileBytes mapped;
    const char *cause = __real_file_open(&mapped, path);
    *file = mapped;
    if (!cause)
        file->bytes = memcpy(malloc(mapped.size + 1), mapped.bytes, mapped.size + 1);
    __real_file_close(&mapped);
    return cause;
}

void __wrap_file_close(FileBytes *file)
{
    free((void *)file->bytes);
    *file = (FileBytes){0};
}

static void **taken;

void *__wrap_arena_take(Arena *arena, uint64_t count, size_t item_size)
{
    (void)arena;
    void *part = NULL;
    int error = posix_memalign(&part, ARENA_ALIGNMENT, count * item_size);
    assert(!error);
    arrput(taken, part);
    return memset(part, 0, count * item_size);
}

static int ticks_left;

void __wrap_viewer_advance(Viewer *viewer, const kl_input *input, bool forced)
{
    __real_viewer_advance(viewer, input, forced);
    viewer->is_over |= --ticks_left <= 0;
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */

Arena *fuzz_arena(void)
{
    static Arena arena;
    return &arena;
}

void fuzz_empty_arena(void)
{
    while (COUNT(taken))
        free(arrpop(taken));
}

const char *fuzz_path(const char *name)
{
    static char path[PATH_MAX];
    const char *folder = getenv("KINLAMP_FUZZ_FOLDER");
    assert(folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void fuzz_write(const char *name, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(fuzz_path(name), "wbe");
    assert(file);
    bool written = fwrite(bytes, 1, size, file) == size;
    written &= fclose(file) == 0;
    assert(written);
}

void fuzz_import(const char *name, bool shaped)
{
    omp_set_num_threads(1);
    Scene scene;
    Report report = {0};
    if (!import_scene(&scene, fuzz_path(name), NULL, &report)) {
        assert(report.error[0]);
        return;
    }
    Draft draft = draft_create();
    if (shaped && bake_solids(&draft, &scene, &report))
        bake_cells(&draft, &scene, &report);
    draft_free(&draft);
    scene_free(&scene);
}

const KinFile *fuzz_seed_file(void)
{
    static KinFile file;
    if (file.bytes)
        return &file;
    omp_set_num_threads(1);
    Scene scene;
    Report report = {0};
    Draft draft = draft_create();
    bool baked = import_scene(&scene, fuzz_path("furnished.map"), NULL, &report) &&
                 bake_level(&draft, &scene, &report);
    assert(baked);
    Level level = draft_level(&draft);
    file = kin_write(&level, NULL, 0);
    draft_free(&draft);
    scene_free(&scene);
    return &file;
}

/* The parts of a handle come from the wrapped arena_take(), so its own block is never used. */
static void *allocate_nothing(void *context, size_t size)
{
    (void)size;
    return context;
}

kl_level fuzz_level(const Level *level)
{
    return (kl_level){*level, .allocation = {.allocator = {allocate_nothing, NULL, fuzz_arena()}}};
}

const kl_level *fuzz_seed_level(void)
{
    static kl_level seed;
    if (!seed.level.header) {
        Level level;
        const char *fault =
            level_open(&level, fuzz_seed_file()->bytes, fuzz_seed_file()->size, NULL);
        assert(!fault);
        seed = fuzz_level(&level);
    }
    return &seed;
}

Viewer *fuzz_viewer(const kl_level *level)
{
    ticks_left = FUZZ_TICK_BUDGET;
    return viewer_create(fuzz_arena(), level, kl_world_create(level, &VIEWER_WORLD_DEF, NULL));
}

static void check_line(void *context, const char *line)
{
    (void)context;
    assert(strlen(line) < CONSOLE_LINE_SIZE);
}

void fuzz_command(Viewer *viewer, const char *commands)
{
    ConsoleOutput output = {.print = check_line};
    if (!console_run(viewer, commands, &output))
        check_line(NULL, output.error);
}
