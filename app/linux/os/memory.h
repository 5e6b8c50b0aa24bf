/* What Linux adds to app/platform/memory.h. The first touch of a page can take milliseconds, which
 * would show as a hitch in a walk. */
#pragma once

#include "app/platform/memory.h"

/* Destroys and creates it, or if it is of about that size only clears it. */
bool memory_renew_arena(Arena *arena, size_t size);

/* Has every page made now. The second leaves that to a thread, and returns at once. */
void memory_touch_arena(const Arena *arena);
void memory_touch_arena_aside(const Arena *arena);
