/* The dependencies of a bake, for cache invalidation and hot reloading: a record of each path that
 * the baker read or looked for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The state of one file or folder. All zero if the path led to nothing. */
typedef struct InputState {
    uint64_t size;
    uint32_t stamp;    /* a hash of its inode and times, which is quick to take */
    uint32_t contents; /* a hash of its bytes, or of the names of the WADs in a folder */
} InputState;

/* Each record is an InputState, an absolute path and a zero. An empty list is all zero. */
typedef struct BakeInputs {
    char *bytes;
    size_t size;
} BakeInputs;

/* Adds a record of `path` as it is now. */
void bake_inputs_add(BakeInputs *inputs, const char *path);

/* Adds bytes that hold records, or part of one. */
void bake_inputs_append(BakeInputs *inputs, const void *bytes, size_t size);

/* Leaves the list empty. */
void bake_inputs_free(BakeInputs *inputs);

/* Reads the record at `*offset`, and advances the offset. Returns the record's path, or NULL if no
 * whole record is left. */
const char *bake_inputs_next(const BakeInputs *inputs, size_t *offset, InputState *state);

/* Whether every file still has the same contents, whatever its stamp. */
bool bake_inputs_unchanged(const BakeInputs *inputs);

/* Whether every file also has the same stamp. A bake that was reading a file while it was saved
 * again may have seen only a part, even if the bytes are the same now. */
bool bake_inputs_untouched(const BakeInputs *inputs);

/* Keeps the paths, but makes the inputs count as changed from now on. */
void bake_inputs_invalidate(BakeInputs *inputs);
