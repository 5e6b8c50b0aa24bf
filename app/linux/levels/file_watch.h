/* Hears when the inputs of a bake may have changed. It watches their folders, since an editor may
 * save by putting another file in a file's place, and since a missing file may appear. */
#pragma once

#include "app/linux/levels/bake_inputs.h"

enum { FILE_WATCH_SLOTS = 1 << 16 };

typedef struct FileWatch {
    int file;                          /* readable when anything has happened in a folder */
    bool is_watched[FILE_WATCH_SLOTS]; /* by a hash of the folder and the name */
} FileWatch;

void file_watch_open(FileWatch *watch);

/* Returns false if the system's limits leave it deaf to any of them. */
bool file_watch_add(FileWatch *watch, const BakeInputs *inputs);

/* Returns whether anything that has happened could matter. If so, it first waits a moment for the
 * rest of the save. */
bool file_watch_read(const FileWatch *watch);

void file_watch_close(const FileWatch *watch);
