/* What DOS adds to app/memory.h. */
#pragma once

#include "app/memory.h"

/* The largest arena that could be had now without swapping to disk. */
size_t memory_available(void);
