/* A renderer with all that it needs, for tests that look at frames. */
#pragma once

#include "render/renderer.h"

typedef struct RenderFixture {
    Arena arena;
    const Level *level;
    Renderer *renderer;
    Lightmaps *lightmaps;
    const Frame *frame;
    Canvas canvas;
    Fixed16 *mover_positions; /* all shut at first */
} RenderFixture;

/* The kernels that this CPU can run, slowest first. */
int fixture_kernel_count(void);
const Kernel *fixture_kernel(int index);

/* The kernel that the suite's argument names, or NULL if it has none. If this CPU lacks that kernel
 * the suite ends as skipped, so call this first from add_tests(). */
const Kernel *fixture_named_kernel(void);

/* Makes a renderer, with the best kernel if the options name none. */
RenderFixture fixture_open(const Level *level, RendererOptions options);
void fixture_close(RenderFixture *fixture);

/* Returns how many pixels were unpainted. */
uint32_t fixture_draw(RenderFixture *fixture, const View *view);

Rgb fixture_colour(const RenderFixture *fixture, int x, int y);
uint32_t fixture_hash(const RenderFixture *fixture); /* of the canvas */

/* The poses in a file, as an stb_ds array. */
Pose *fixture_read_poses(const char *path);
