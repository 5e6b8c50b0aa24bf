#pragma once

#include "tests/support/studio.h"
#include "tests/support/suite.h"

/* A view is drawn the same by `used` as by a new studio with these options. Returns how many pixels
 * were unpainted. */
static inline uint32_t assert_same_when_fresh(Studio *used, RendererOptions options,
                                              const View *view, int round)
{
    Studio fresh = studio_open(used->level, options);
    const uint32_t unpainted = studio_draw(used, view);
    ck_assert_uint_eq(studio_draw(&fresh, view), unpainted);
    ck_assert_msg(studio_hash(used) == studio_hash(&fresh), "view %d", round);
    studio_close(&fresh);
    return unpainted;
}
