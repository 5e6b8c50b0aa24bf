/* What a level was baked from: a record of each path that the baker read or looked for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero if nothing was found. */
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

/* Adds a record of `path` as it is now, or the bytes of records. */
void bake_inputs_add(BakeInputs *inputs, const char *path);
void bake_inputs_append(BakeInputs *inputs, const void *bytes, size_t size);

/* Leaves the list empty. */
void bake_inputs_free(BakeInputs *inputs);

/* Reads the record at `*place`, and moves that on. Returns its path, or NULL if no whole one is
 * left. */
const char *bake_inputs_next(const BakeInputs *inputs, size_t *offset, InputState *state);

/* A file that has a new stamp but the same bytes has not changed. But it has been touched, and a
 * bake that was reading it meanwhile may have seen only a part. */
bool bake_inputs_unchanged(const BakeInputs *inputs);
bool bake_inputs_untouched(const BakeInputs *inputs);

/* Keeps their paths, but makes them count as changed from now on. */
void bake_inputs_invalidate(BakeInputs *inputs);
