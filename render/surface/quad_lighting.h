/* Multiplying a texture by its lightmap on a CPU that has few instructions to spend. The light is
 * worked out once for each quad of 2 x 2 texels, in one word, and every product comes from a
 * table. */
#pragma once

#include "render/kernels/jobs/lighting.h"

/* Each channel's part of an address in the colour cube, by shade row and texel. Red gives a plane
 * of the cube, and green and blue add up to an offset in that plane. */
typedef struct QuadTables {
    const uint8_t *red[SHADE_ROWS][256];
    uint32_t green[SHADE_ROWS][256], blue[SHADE_ROWS][256];
} QuadTables;

void quads_make_tables(QuadTables *tables, const Colours *colours);

/* Whether every quad of the job lies within one lightmap cell. */
static inline bool quads_fit(const LightingJob *job)
{
    return job->shift > 0;
}

/* Does what a kernel's light_texels() does, for a job that quads_fit(). */
void quads_light(const QuadTables *tables, const LightingJob *job, Rect texels);
