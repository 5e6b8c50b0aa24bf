/* Where `shot`, `bench` and a walk all draw on DOS: on the screen. */
#pragma once

#include "app/commands/render_target.h"

typedef struct ScreenTarget {
    RenderTarget target;
    kl_screen *screen;
    kl_world *world;
} ScreenTarget;

/* The bytes of a renderer with the smallest surface cache. It is 0 for a size that
 * render_target_open() would refuse. */
size_t render_target_least_memory(const kl_level *level, const Options *options);
