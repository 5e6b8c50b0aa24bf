/* Hot reloading: keeps one level up to date, on a thread of its own. It prints nothing.
 *
 *     a save -> a rough bake, in memory -> a full bake, into the cache -> wait for a save
 *
 * A save during either bake starts them again. */
#pragma once

#include "app/linux/levels/level_source.h"

enum { RELOAD_STATUS_TEXT_SIZE = 512 };

typedef enum ReloadProgress {
    RELOAD_NO_NEWS,
    RELOAD_BAKING,
    RELOAD_ROUGH,
    RELOAD_DONE,
    RELOAD_FAILED,
} ReloadProgress;

typedef struct ReloadStatus {
    ReloadProgress progress;
    bool cannot_watch;                  /* inotify has refused a watch, so saves may be missed */
    LevelSource level;                  /* the newest bake that has not been taken; or all zero */
    char text[RELOAD_STATUS_TEXT_SIZE]; /* the error, escaped for a terminal */
} ReloadStatus;

typedef struct Reloader Reloader;

/* Borrows `path`, which is as for level_source_open(). `known` lists the inputs of the caller's own
 * copy of the level; if it is empty, the level is loaded at once. On failure it returns NULL and
 * sets errno. */
Reloader *reloader_open(const char *path, const SourceOptions *options, const BakeInputs *known);

/* Returns what has happened since the last call, without blocking. The caller then owns the level
 * in it. */
ReloadStatus reloader_take(Reloader *reloader);

/* Cancels any bake, and joins the thread. `reloader` may be NULL. */
void reloader_close(Reloader *reloader);
