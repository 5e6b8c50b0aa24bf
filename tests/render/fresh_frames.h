/* Checks that a frame does not depend on what was drawn before it. */
#pragma once

#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

/* A view is drawn the same by `used` as by a new fixture with these options. Returns how many
 * pixels were unpainted. */
static inline uint32_t assert_same_when_fresh(RenderFixture *used, RendererOptions options,
                                              const View *view, int round)
{
    RenderFixture fresh = fixture_open(used->level, options);
    const uint32_t unpainted = fixture_draw(used, view);
    ck_assert_uint_eq(fixture_draw(&fresh, view), unpainted);
    ck_assert_msg(fixture_hash(used) == fixture_hash(&fresh), "view %d", round);
    fixture_close(&fresh);
    return unpainted;
}
