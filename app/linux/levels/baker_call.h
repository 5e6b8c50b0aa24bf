/* Starts kinlamp-bake, which ends if the thread that started it does. */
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

/* Returns NULL, or what is wrong. */
const char *baker_call_prepare(BakerCall *call, const char *source, const SourceOptions *options);

typedef enum BakeKind {
    BAKE_PLAIN,
    BAKE_FOR_CACHE, /* the file also says what it was baked from */
    BAKE_ROUGH,
} BakeKind;

typedef struct BakeRequest {
    BakeKind kind;
    const char *output; /* or NULL, to fill `memory_file` */
    int memory_file;
    const char *entry; /* of the cache, which gets a copy if there is room; or NULL */

    /* In the background the baker gives way to the player, and leaves the terminal alone. */
    bool is_in_background;
    int inputs_file;   /* takes each record of bake_inputs.h before its file is read */
    int messages_file; /* takes the error */
} BakeRequest;

/* Returns the process, or 0 with the `fault`. */
pid_t baker_call_start(const BakerCall *call, const BakeRequest *request,
                       char fault[BAKER_FAULT_SIZE]);

/* Waits for it, and returns whether it has succeeded. If it has failed without saying why, `fault`
 * does, and otherwise that is empty. */
bool baker_call_finish(pid_t baker, char fault[BAKER_FAULT_SIZE]);

/* Ends it and waits, which leaves any older output whole. */
void baker_call_cancel(pid_t baker);
