/* A stamp is a counter that items keep a copy of, to say "seen in this frame" without being cleared
 * for each one. No stamp is 0, so an item of all zeros has not been seen. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The highest stamp. It is low so that starting over is a common event, which a test can reach. */
enum { STAMP_LIMIT = UINT16_MAX };

/* Returns true if the stamp has started over at 1. The caller must then zero every copy. */
static inline bool stamp_advance(uint32_t *stamp)
{
    const bool starts_over = *stamp == STAMP_LIMIT;
    *stamp = starts_over ? 1 : *stamp + 1;
    return starts_over;
}
