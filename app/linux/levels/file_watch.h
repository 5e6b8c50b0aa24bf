/* A file watcher, by inotify, for the inputs of a bake. It watches their folders, since an editor
 * may save by renaming another file over the old one, and since a missing file may appear. */
#pragma once

#include "app/linux/levels/bake_inputs.h"

enum { FILE_WATCH_SLOTS = 1 << 16 };

typedef struct FileWatch {
    int file; /* the inotify descriptor; readable after any event in a folder */
    bool is_watched[FILE_WATCH_SLOTS]; /* by a hash of the watch descriptor and the name */
} FileWatch;

void file_watch_open(FileWatch *watch);

/* Returns false if the system's limits keep any of the inputs from being watched. */
bool file_watch_add(FileWatch *watch, const BakeInputs *inputs);

/* Reads the pending events, and returns whether any could concern an input. If so, it first waits a
 * moment for the rest of the save. */
bool file_watch_read(const FileWatch *watch);

void file_watch_close(const FileWatch *watch);
