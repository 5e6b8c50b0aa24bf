/* A renderer with all that it needs, for tests that look at frames. */
#pragma once

#include "render/renderer.h"

typedef struct Studio {
    Arena arena;
    const Level *level;
    Renderer *renderer;
    Lightmaps *lamps;
    const Frame *frame;
    Canvas canvas;
    Fixed16 *mover_positions; /* all shut at first */
} Studio;

/* The kernels that this CPU can run, slowest first. */
int studio_kernel_count(void);
const Kernel *studio_kernel(int index);

/* The kernel that the suite's argument names, or NULL if it has none. If this CPU lacks that kernel
 * the suite ends as skipped, so call this first from add_tests(). */
const Kernel *studio_named_kernel(void);

/* If the options name no kernel, it has the best. */
Studio studio_open(const Level *level, RendererOptions options);
void studio_close(Studio *studio);

/* Returns how many pixels were unpainted. */
uint32_t studio_draw(Studio *studio, const View *view);

Rgb studio_colour(const Studio *studio, int x, int y);
uint32_t studio_hash(const Studio *studio); /* of the canvas */

/* The poses in a file, as an stb_ds array. */
Pose *studio_read_poses(const char *path);
