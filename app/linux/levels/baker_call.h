/* Runs the baker, kinlamp-bake, as a child process. The child ends if the thread that started it
 * does. */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "app/linux/levels/level_source.h"

enum { BAKER_FAULT_SIZE = 256 };

typedef struct BakerCall {
    char baker[PATH_MAX];
    const char *source;
    const SourceOptions *options;
} BakerCall;

/* Finds the baker, and borrows `source` and `options`. Returns NULL, or what is wrong. */
const char *baker_call_prepare(BakerCall *call, const char *source, const SourceOptions *options);

typedef enum BakeKind {
    BAKE_PLAIN,
    BAKE_FOR_CACHE, /* the .kin file also lists its BakeInputs */
    BAKE_ROUGH,     /* a quick preview with coarse light */
} BakeKind;

typedef struct BakeRequest {
    BakeKind kind;
    const char *output; /* the .kin file's path; or NULL, to write to `memory_file` */
    int memory_file;
    const char *entry; /* the cache entry that gets a copy, if there is room; or NULL */

    /* A background bake runs at low priority, and writes to the next two descriptors in place of
     * the terminal. */
    bool is_in_background;
    int inputs_file;   /* gets each BakeInputs record before its file is read */
    int messages_file; /* gets the baker's standard error */
} BakeRequest;

/* Returns the baker's process id, or 0 after filling in `fault`. */
pid_t baker_call_start(const BakerCall *call, const BakeRequest *request,
                       char fault[BAKER_FAULT_SIZE]);

/* Waits for the baker, and returns whether it succeeded. `fault` gives the cause of a failure that
 * the baker could not report itself, and is otherwise empty. */
bool baker_call_finish(pid_t baker, char fault[BAKER_FAULT_SIZE]);

/* Stops the baker and waits for it. Any older output stays whole. */
void baker_call_cancel(pid_t baker);
