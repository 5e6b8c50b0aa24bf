/* Keeps one level up to date, on a thread of its own. It prints nothing.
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
    bool cannot_watch;                  /* the system has refused to tell of saves */
    LevelSource level;                  /* the newest that has not been taken; or closed */
    char text[RELOAD_STATUS_TEXT_SIZE]; /* the error, which is escaped */
} ReloadStatus;

typedef struct Reloader Reloader;

/* Borrows `path`, which is as for level_source_open(). `known` is what the caller's own copy of the
 * level came from; if it is empty, the level is fetched at once. Sets errno on failure. */
Reloader *reloader_open(const char *path, const SourceOptions *options, const BakeInputs *known);

/* What has happened since the last call. The caller owns the level. It does not wait. */
ReloadStatus reloader_take(Reloader *reloader);

/* Ends any bake. It may be given NULL. */
void reloader_close(Reloader *reloader);
