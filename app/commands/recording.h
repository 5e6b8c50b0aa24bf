/* The file of --record. An older recording stays until the new walk is under way, and from then on
 * the file is never more than about a second behind, so a crash loses no more than that. */
#pragma once

#include "app/viewer/replay.h"
#include "data/base/arena.h"

/* A recording's limit, in bytes. A 32-bit machine holds about an hour with the keyboard, and a
 * 64-bit one a day with the mouse. */
enum { RECORDING_SIZE = sizeof(void *) > 4 ? 256 << 20 : 512 << 10 };

/* All zero if nothing is being recorded, and then only recording_begin() does anything. */
typedef struct Recording {
    const char *path;
    Recorder recorder;
    Arena text;
    size_t saved_size;    /* of `text`; 0 until the file has been replaced */
    uint64_t next_saving; /* by platform_nanoseconds(); 0 until the walk is under way */
} Recording;

/* Finds out now if `path` cannot be written, and prints why. It borrows `path`. */
bool recording_begin(Recording *recording, const char *path, const kl_level *level);

/* Adds to the file if that is due; call it for each frame of a walk. It prints no error, since
 * recording_save() will try again. */
void recording_keep_up(Recording *recording);

/* Brings the file up to date. On failure it prints the error. */
bool recording_save(Recording *recording);

/* Writes no more, so that an older recording stays. */
void recording_abandon(Recording *recording);

/* Saves the recording, unless the command `has_failed` before the walk was under way. Returns false
 * if the file could not be written. */
bool recording_end(Recording *recording, bool has_failed);
