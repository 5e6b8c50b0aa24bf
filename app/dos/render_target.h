/* What walking needs of the easel, which on DOS is the screen. */
#pragma once

#include "app/commands/render_target.h"
#include "app/dos/machine.h"

struct Easel {
    Machine machine;
    Renderer *renderer;
    bool waits_for_retrace;
    bool is_swapping; /* the level and the least renderer are more than physical memory holds */
    Arena arena;
};

/* With the smallest cache. It is 0 for a size that easel_open() would refuse. */
size_t easel_least_memory(const Level *level, const Options *options);
