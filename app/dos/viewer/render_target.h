/* What walking needs of the render target, which on DOS is the screen. */
#pragma once

#include "app/commands/render_target.h"
#include "app/dos/seat/machine.h"

struct RenderTarget {
    Machine machine;
    kl_renderer *renderer;
    bool waits_for_retrace;
    bool is_swapping; /* the level and the least renderer are more than physical memory holds */
    Arena arena;
};

/* With the smallest cache. It is 0 for a size that render_target_open() would refuse. */
size_t render_target_least_memory(const kl_level *level, const Options *options);
