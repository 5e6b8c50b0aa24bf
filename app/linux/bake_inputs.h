/* What a cached level was baked from: a record of each path that the baker read or looked for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero if nothing was found. In a list, each is followed by its path and a zero. */
typedef struct InputState {
    uint64_t size;
    uint32_t stamp;    /* a hash of its inode and times, which is quick to take */
    uint32_t contents; /* a hash of its bytes, or for a folder its stamp */
} InputState;

InputState bake_input_state(const char *path);

/* A file that has a new stamp but the same bytes has not changed. */
bool bake_inputs_unchanged(const char *list, size_t size);
