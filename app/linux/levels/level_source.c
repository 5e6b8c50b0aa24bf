#include "app/linux/levels/level_source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/linux/levels/level_cache.h"
#include "app/linux/levels/warning_list.h"
#include "app/linux/os/installed.h"
#include "app/linux/platform/input_files.h"
#include "app/platform/message.h"
#include "data/level/level_file.h"

static void release_level(LevelSource *source)
{
    kl_level_destroy(source->level);
    source->level = NULL;
    file_close(&source->file);
}

/* The faults that this file returns may point into it, and so last until the thread's next call. */
static _Thread_local kl_error error;

static const char *open_mapped(LevelSource *out)
{
    out->level = kl_level_open(out->file.bytes, out->file.size, kl_system_allocator(), &error);
    if (out->level)
        return NULL;
    release_level(out);
    return error.message;
}

static const char *read_baked(LevelSource *out, const char *path)
{
    *out = (LevelSource){0};
    const char *fault = file_open(&out->file, path);
    fault = fault ? fault : open_mapped(out);
    KinTable inputs = fault ? (KinTable){0} : kin_find(out->file.bytes, KIN_INPUTS_TAG);
    bake_inputs_append(&out->inputs, inputs.items, (size_t)inputs.count * inputs.item_size);
    return fault;
}

static void note_baking(LevelSource *out, const char *entry)
{
    char path[PATH_MAX];
    out->is_from_source = true;
    if (!entry || kl_level_describe(out->level).is_sealed)
        return;
    level_cache_point_file(path, entry);
    out->point_file = access(path, F_OK) == 0 ? strdup(path) : NULL;
}

const char *level_source_read_memory(LevelSource *out, int memory_file, const char *entry)
{
    char path[sizeof "/proc/self/fd/-2147483648"];
    snprintf(path, sizeof path, "/proc/self/fd/%d", memory_file);
    const char *fault = read_baked(out, path);
    if (!fault)
        note_baking(out, entry);
    return fault;
}

bool level_source_read_fresh(LevelSource *out, const char *entry)
{
    if (read_baked(out, entry) || !out->inputs.size || !bake_inputs_unchanged(&out->inputs)) {
        level_source_close(out);
        return false;
    }
    utimensat(AT_FDCWD, entry, NULL, 0); /* a full cache drops what was used longest ago */
    note_baking(out, entry);
    return true;
}

/* For a file that may be overwritten during the walk, which a mapping would not survive. */
static const char *load_copy(LevelSource *out, const char *path)
{
    bake_inputs_add(&out->inputs, path);
    out->level = kl_level_load(path, &error);
    return out->level ? NULL : error.message + strnlen(path, KL_PATH_SHOWN) + strlen(": ");
}

const char *level_source_read_kin(LevelSource *out, const char *path, const SourceOptions *options)
{
    char found[PATH_MAX];
    *out = (LevelSource){0};
    if (!path)
        return installed_level(found) ? read_baked(out, found)
                                      : "it is not installed; name a level to open";
    return options->is_walked ? load_copy(out, path) : read_baked(out, path);
}

bool level_source_needs_baking(const char *path)
{
    char magic[KIN_TAG_SIZE] = "";
    if (!path || file_has_extension(path, ".kin"))
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a FIFO must not block */
    if (file < 0)
        return false;
    bool is_source =
        pread(file, magic, sizeof magic, 0) > 0 && memcmp(magic, KIN_MAGIC, sizeof magic) != 0;
    close(file);
    return is_source;
}

/* Prints `fault`, unless it is NULL. Returns whether it is NULL. */
static bool report(const char *path, const char *fault)
{
    if (fault)
        message_error("%s: %s", path ? path : "the bundled level", fault);
    return !fault;
}

static bool bake(const BakerCall *call, const BakeRequest *request)
{
    char fault[BAKER_FAULT_SIZE];
    pid_t baker = baker_call_start(call, request, fault);
    if (baker && baker_call_finish(baker, fault))
        return true;
    report(call->source, *fault ? fault : NULL);
    return false;
}

static bool bake_and_open(LevelSource *out, const BakerCall *call, const char *entry)
{
    BakeRequest request = {BAKE_FOR_CACHE, .memory_file = memfd_create("level", MFD_CLOEXEC),
                           entry};
    if (request.memory_file < 0)
        return report(call->source, strerror(errno));
    bool is_open = bake(call, &request) &&
                   report(call->source, level_source_read_memory(out, request.memory_file, entry));
    close(request.memory_file);
    return is_open;
}

static bool open_source(LevelSource *out, const BakerCall *call)
{
    char entry[PATH_MAX];
    const char *fault = level_cache_entry(entry, call);
    bool is_open = (!fault && level_source_read_fresh(out, entry)) ||
                   bake_and_open(out, call, fault ? NULL : entry);
    if (is_open && fault)
        level_cache_warn(fault);
    return is_open;
}

static void protect_inputs(const LevelSource *source, const char *path)
{
    if (path)
        input_files_add(path);
    size_t offset = 0;
    while ((path = bake_inputs_next(&source->inputs, &offset, &(InputState){0})))
        input_files_add(path);
}

bool level_source_open(LevelSource *out, const char *path, const SourceOptions *options)
{
    *out = (LevelSource){0};
    BakerCall call;
    bool is_open =
        level_source_needs_baking(path)
            ? report(path, baker_call_prepare(&call, path, options)) && open_source(out, &call)
            : report(path, level_source_read_kin(out, path, options));
    if (!is_open) {
        level_source_close(out);
        return false;
    }
    protect_inputs(out, path);
    if (!options->keeps_quiet)
        warning_list_print(out);
    return true;
}

bool level_source_bake(const char *source, const char *output, const SourceOptions *options)
{
    BakerCall call;
    return report(source, baker_call_prepare(&call, source, options)) &&
           bake(&call, &(BakeRequest){BAKE_PLAIN, .output = output});
}

void level_source_close(LevelSource *source)
{
    release_level(source);
    bake_inputs_free(&source->inputs);
    free(source->point_file);
    source->point_file = NULL;
}
