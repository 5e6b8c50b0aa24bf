/* The loops that all kernels share, for each to include and put in its table. */
#pragma once

#include "render/kernels/blending.h"
#include "render/kernels/blocks.h"
#include "render/kernels/covering.h"
#include "render/kernels/lighting.h"
#include "render/kernels/resolving.h"
#include "render/kernels/small_triangles.h"
#include "render/kernels/vertices.h"

#define SHARED_LOOPS                                                                  \
    .any_open = any_open, .cover = cover_polygon, .light_texels = light_texels,       \
    .draw_blocks = draw_blocks, .blend_tile = blend_tile, .fade_blocks = fade_blocks, \
    .transform_vertices = transform_vertices, .light_vertices = light_vertices,       \
    .bin_triangles = bin_triangles, .draw_triangle = draw_triangle,                   \
    .draw_plain_triangles = draw_plain_triangles, .fill_depth = fill_depth,           \
    .resolve_tile = resolve_tile
