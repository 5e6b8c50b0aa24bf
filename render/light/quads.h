/* Lighting texels for small frames, where a CPU has few instructions to spend. The light is worked out
 * once for each quad of 2 x 2 texels, in one word, and every product comes from a table. */
#pragma once

#include "render/kernels/kernel.h"

/* [channel][shade row][texel]: that channel's bits of an index into the cube. */
typedef struct QuadTables {
    uint32_t cube_bits[3][SHADE_ROWS][256];
} QuadTables;

void quads_make_tables(QuadTables *tables, const Colours *colours);

/* As a kernel's light_texels(), for a job whose sizes and texture offsets are all even. */
void quads_light(const QuadTables *tables, const Lighting *job, Rect texels);
