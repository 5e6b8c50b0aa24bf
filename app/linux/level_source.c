#include "app/linux/level_source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/linux/installed.h"
#include "app/linux/level_cache.h"
#include "app/message.h"
#include "data/level/level_file.h"

/* Returns NULL, or what is wrong. */
static const char *load(LevelSource *out, const char *path)
{
    const char *fault = file_open(&out->file, path);
    fault = fault ? fault : level_open(&out->level, out->file.bytes, out->file.size);
    if (fault)
        level_source_close(out);
    return fault;
}

static bool open_kin(LevelSource *out, const char *path)
{
    const char *fault = load(out, path);
    if (fault)
        message_error("%s: %s", path, fault);
    return !fault;
}

static bool open_bundled(LevelSource *out)
{
    char path[PATH_MAX];
    if (installed_level(path))
        return open_kin(out, path);
    message_error("the bundled level is not installed; name a level to open");
    return false;
}

/* A file that cannot be read is no source, and open_kin() will say why. */
static bool is_source(const char *path)
{
    FileBytes file;
    if (file_has_extension(path, ".kin") || file_open(&file, path))
        return false;
    bool is_baked = strncmp((const char *)file.bytes, KIN_MAGIC, KIN_TAG_SIZE) == 0;
    file_close(&file);
    return !is_baked;
}

static bool open_without_cache(LevelSource *out, const BakerCall *call, const char *reason)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/kinlamp-XXXXXX", folder && *folder ? folder : P_tmpdir);
    int descriptor = mkstemp(path);
    if (descriptor < 0) {
        message_error("%s: nowhere to bake it: %s; set XDG_CACHE_HOME to a folder you can write in",
                      call->source, strerror(errno));
        return false;
    }
    close(descriptor);
    bool opened = baker_call_run(call, path, false) && open_kin(out, path);
    unlink(path);
    if (opened)
        message_note("warning: the baked level cannot be cached: %s; set XDG_CACHE_HOME", reason);
    return opened;
}

static bool open_source(LevelSource *out, const BakerCall *call)
{
    char entry[PATH_MAX];
    const char *fault = level_cache_entry(entry, call);
    if (fault)
        return open_without_cache(out, call, fault);
    if (!load(out, entry) && level_cache_is_fresh(out->file.bytes))
        return true;
    level_source_close(out);
    return baker_call_run(call, entry, true) && open_kin(out, entry);
}

bool level_source_open(LevelSource *out, const char *path, const SourceOptions *options)
{
    *out = (LevelSource){0};
    if (!path)
        return open_bundled(out);
    if (!is_source(path))
        return open_kin(out, path);
    BakerCall call;
    return baker_call_prepare(&call, path, options) && open_source(out, &call);
}

void level_source_close(LevelSource *source)
{
    file_close(&source->file);
}

bool level_source_bake(const char *source, const char *output, const SourceOptions *options)
{
    BakerCall call;
    return baker_call_prepare(&call, source, options) && baker_call_run(&call, output, false);
}
