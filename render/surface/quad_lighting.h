/* Lighting texels for small frames, where a CPU has few instructions to spend. The light is worked
 * out once for each quad of 2 x 2 texels, in one word, and every product comes from a table. */
#pragma once

#include "render/kernels/kernel.h"

/* By shade row and texel. Red gives a plane of the cube, and the other two add up to a place in it.
 */
typedef struct QuadTables {
    const uint8_t *red[SHADE_ROWS][256];
    uint32_t green[SHADE_ROWS][256], blue[SHADE_ROWS][256];
} QuadTables;

void quads_make_tables(QuadTables *tables, const Colours *colours);

/* Whether no quad would straddle two light cells. */
static inline bool quads_fit(const LightingJob *job)
{
    return job->shift > 0;
}

/* As a kernel's light_texels(), for a job that they fit. */
void quads_light(const QuadTables *tables, const LightingJob *job, Rect texels);
