/* A temporary folder for a test's files. */
#pragma once

#include <limits.h>
#include <stddef.h>

typedef struct Scratch {
    char folder[PATH_MAX / 2];
    char path[PATH_MAX];
} Scratch;

Scratch scratch_create(void);
void scratch_remove(const Scratch *scratch);

/* These return the full path of `name`, until the next call. Writing makes any folders it needs. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);
