/* What walking needs of the easel, which on DOS is the screen. */
#pragma once

#include "app/dos/machine.h"
#include "app/easel.h"

struct Easel {
    Machine machine;
    Renderer *renderer;
    bool waits_for_retrace;
    Arena arena;
};
