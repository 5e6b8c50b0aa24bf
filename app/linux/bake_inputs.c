#include "app/linux/bake_inputs.h"

#include <string.h>
#include <sys/stat.h>

#include "data/import/any_case.h"
#include "data/import/file_bytes.h"
#include "data/math/hash.h"

/* Reads the file only if its stamp differs from that of `known`. */
static InputState state_of(const char *path, const InputState *known)
{
    char found[PATH_MAX];
    struct stat status;
    if (!any_case_find(path, found) || stat(found, &status) != 0)
        return (InputState){0};
    const uint64_t facts[] = {status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint32_t stamp = hash_bytes(0, facts, sizeof facts);
    InputState state = {status.st_size, stamp, stamp};
    FileBytes file;
    if (known && known->stamp == stamp) {
        state.contents = known->contents;
    } else if (!file_open(&file, found)) {
        state.contents = hash_bytes(0, file.bytes, file.size);
        file_close(&file);
    }
    return state;
}

InputState bake_input_state(const char *path)
{
    return state_of(path, NULL);
}

bool bake_inputs_unchanged(const char *list, size_t size)
{
    const char *end = list + size;
    while (list < end) {
        InputState then;
        if ((size_t)(end - list) <= sizeof then || end[-1] != '\0')
            return false;
        memcpy(&then, list, sizeof then);
        const char *path = list + sizeof then;
        InputState now = state_of(path, &then);
        if (now.size != then.size || now.contents != then.contents)
            return false;
        list = strchr(path, '\0') + 1;
    }
    return true;
}
