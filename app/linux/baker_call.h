/* Starts kinlamp-bake and waits for it. A failure has been printed, in one line. */
#pragma once

#include <limits.h>

#include "app/linux/level_source.h"

typedef struct BakerCall {
    char baker[PATH_MAX];
    const char *source;
    const SourceOptions *options;
} BakerCall;

/* Fails if there is no baker. */
bool baker_call_prepare(BakerCall *call, const char *source, const SourceOptions *options);

/* If `for_cache`, the file also says what it was baked from. */
bool baker_call_run(const BakerCall *call, const char *output, bool for_cache);
