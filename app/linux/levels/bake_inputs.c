#include "app/linux/levels/bake_inputs.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/import/files/any_case.h"
#include "data/import/files/file_bytes.h"
#include "data/math/hash.h"

/* The file is read and not mapped, since an editor may truncate it at any moment. */
static uint32_t hash_file(const char *path)
{
    uint32_t hash = 0;
    char block[1 << 15];
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return hash;
    for (ssize_t size; (size = read(file, block, sizeof block)) > 0;)
        hash = hash_bytes(hash, block, size);
    close(file);
    return hash;
}

/* The baker lists a folder only to find its WADs, so an editor's own files there do not count. */
static uint32_t hash_folder(const char *path)
{
    uint32_t sum = 1;
    DIR *folder = opendir(path);
    if (!folder)
        return sum;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (file_has_extension(entry->d_name, ".wad"))
            sum += hash_bytes(0, entry->d_name, strlen(entry->d_name));
    closedir(folder);
    return sum;
}

/* Reads the file only if its stamp differs from that of `known`. */
static InputState state_of(const char *path, const InputState *known)
{
    char found[PATH_MAX];
    struct stat status;
    if (!any_case_find(path, found) || stat(found, &status) != 0)
        return (InputState){0};
    if (S_ISDIR(status.st_mode))
        return (InputState){.contents = hash_folder(found)};
    const uint64_t facts[] = {status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint32_t stamp = hash_bytes(0, facts, sizeof facts);
    InputState state = {status.st_size, stamp, stamp};
    if (known && known->stamp == stamp)
        state.contents = known->contents;
    else if (S_ISREG(status.st_mode) && status.st_size <= (off_t)FILE_MEGABYTE_LIMIT << 20)
        state.contents = hash_file(found);
    return state;
}

void bake_inputs_append(BakeInputs *inputs, const void *bytes, size_t size)
{
    char *grown = size ? realloc(inputs->bytes, inputs->size + size) : NULL;
    if (grown) {
        memcpy(grown + inputs->size, bytes, size);
        *inputs = (BakeInputs){grown, inputs->size + size};
    }
}

void bake_inputs_add(BakeInputs *inputs, const char *path)
{
    char folder[PATH_MAX], whole[PATH_MAX];
    if (*path != '/' && getcwd(folder, sizeof folder) &&
        snprintf(whole, sizeof whole, "%s/%s", folder, path) < PATH_MAX)
        path = whole;
    InputState state = state_of(path, NULL);
    bake_inputs_append(inputs, &state, sizeof state);
    bake_inputs_append(inputs, path, strlen(path) + 1);
}

void bake_inputs_free(BakeInputs *inputs)
{
    free(inputs->bytes);
    *inputs = (BakeInputs){0};
}

const char *bake_inputs_next(const BakeInputs *inputs, size_t *offset, InputState *state)
{
    size_t start = *offset + sizeof *state;
    const char *path = start < inputs->size ? inputs->bytes + start : NULL;
    if (!path || !memchr(path, '\0', inputs->size - start))
        return NULL;
    memcpy(state, inputs->bytes + *offset, sizeof *state);
    *offset = start + strlen(path) + 1;
    return path;
}

static bool are_as_recorded(const BakeInputs *inputs, bool compares_stamps)
{
    size_t offset = 0;
    InputState then;
    for (const char *path; (path = bake_inputs_next(inputs, &offset, &then));) {
        InputState now = state_of(path, &then);
        if (now.size != then.size || now.contents != then.contents ||
            (compares_stamps && now.stamp != then.stamp))
            return false;
    }
    return offset == inputs->size;
}

bool bake_inputs_unchanged(const BakeInputs *inputs)
{
    return are_as_recorded(inputs, false);
}

bool bake_inputs_untouched(const BakeInputs *inputs)
{
    return are_as_recorded(inputs, true);
}

void bake_inputs_invalidate(BakeInputs *inputs)
{
    if (inputs->size)
        memcpy(inputs->bytes, &(InputState){.size = UINT64_MAX}, sizeof(InputState));
}
