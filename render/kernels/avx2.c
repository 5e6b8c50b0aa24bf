/* The kernel for AVX2. Its byte permute reaches only 16 bytes, so a window is picked row by row. */
#include <immintrin.h>
#include <stdint.h>

enum { LANE_COUNT = 8 };
typedef uint32_t Lanes __attribute__((vector_size(32)));
typedef int32_t SignedLanes __attribute__((vector_size(32)));
typedef float RealLanes __attribute__((vector_size(32)));

#include "render/kernels/blending.h"
#include "render/kernels/blocks.h"
#include "render/kernels/covering.h"
#include "render/kernels/lighting.h"
#include "render/kernels/plain.h"
#include "render/kernels/resolving.h"
#include "render/kernels/triangles.h"
#include "render/kernels/vector_steps.h"
#include "render/kernels/vertices.h"

KERNEL_STEP Lanes lanes_counting(void)
{
    return (Lanes){0, 1, 2, 3, 4, 5, 6, 7};
}

KERNEL_STEP Lanes lanes_least(Lanes a, Lanes b)
{
    return (Lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

KERNEL_STEP Lanes lanes_most(Lanes a, Lanes b)
{
    return (Lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

KERNEL_STEP uint32_t lanes_equal(Lanes a, Lanes b)
{
    return (uint32_t)_mm256_movemask_ps((__m256)(a == b));
}

KERNEL_STEP Lanes lanes_ones_from(Lanes bit)
{
    return (Lanes)_mm256_sllv_epi32(_mm256_set1_epi32(-1), (__m256i)bit);
}

KERNEL_STEP bool lanes_any(Lanes lanes)
{
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

KERNEL_STEP int32_t lanes_greatest(Lanes lanes)
{
    lanes = lanes_most(lanes, (Lanes)_mm256_permute4x64_epi64((__m256i)lanes, 0x4E));
    lanes = lanes_most(lanes, (Lanes)_mm256_shuffle_epi32((__m256i)lanes, 0x4E));
    return (int32_t)lanes_most(lanes, (Lanes)_mm256_shuffle_epi32((__m256i)lanes, 0xB1))[0];
}

KERNEL_STEP Lanes lanes_load_bytes(const uint8_t *from)
{
    return (Lanes)_mm256_cvtepu8_epi32(_mm_loadu_si64(from));
}

KERNEL_STEP void lanes_store_bytes(uint8_t *to, Lanes lanes)
{
    __m256i bytes = _mm256_shuffle_epi8((__m256i)lanes, _mm256_set1_epi32(0x0C080400));
    _mm_storeu_si64(
        to, _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)));
}

KERNEL_STEP void lanes_store_unless(uint32_t *to, Lanes lanes, Lanes outside)
{
    lanes_store(to,
                (Lanes)_mm256_blendv_ps((__m256)lanes, (__m256)lanes_load(to), (__m256)outside));
}

KERNEL_STEP Lanes lanes_pick(const uint32_t *table, Lanes index)
{
    return (Lanes)_mm256_permutevar8x32_epi32((__m256i)lanes_load(table), (__m256i)index);
}

KERNEL_STEP Lanes lanes_fetch(const uint8_t *table, Lanes index)
{
    return (Lanes)_mm256_i32gather_epi32((const void *)table, (__m256i)index, 1);
}

KERNEL_STEP void lanes_colours(const Palette *palette, Lanes index, Lanes channels[3])
{
    Lanes xrgb = (Lanes)_mm256_i32gather_epi32((const void *)palette->xrgb, (__m256i)index, 4);
    for (int c = 0; c < 3; c++)
        channels[c] = xrgb >> 8 * c & 255;
}

KERNEL_STEP void list_blocks(Blocks *blocks, const Tile *tile, uint32_t x)
{
    /* In each four rows, the left halves go together and then the right. */
    const __m128i regroup = _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15);
    for (uint32_t row = 0; row < BAND_HEIGHT; row += BLOCK_HEIGHT) {
        __m128i pixels = _mm_shuffle_epi8(_mm_load_si128((const void *)&tile->rows[row]), regroup);
        plain_list_block(blocks, (uint64_t)pixels[0], x, row);
        plain_list_block(blocks, (uint64_t)pixels[1], x + BLOCK_WIDTH, row);
    }
}

/* For eight pixels of each of two rows, the texel in the window: a byte across and a byte down. */
KERNEL_STEP __m256i texel_pairs(__m256i at, __m256i four_steps, __m256i last)
{
    __m256i next = _mm256_add_epi16(at, four_steps);
    return _mm256_min_epu8(last, _mm256_packus_epi16(_mm256_srai_epi16(at, BLOCK_FRACTION_BITS),
                                                     _mm256_srai_epi16(next, BLOCK_FRACTION_BITS)));
}

KERNEL_STEP __m256i pick(const uint8_t *texels, const __m256i pairs[2], int width, int height)
{
    const __m256i low_byte = _mm256_set1_epi16(0xFF);
    __m256i across = _mm256_packus_epi16(pairs[0] & low_byte, pairs[1] & low_byte);
    __m256i down =
        _mm256_packus_epi16(_mm256_srli_epi16(pairs[0], 8), _mm256_srli_epi16(pairs[1], 8));
    __m256i halves[2];
    for (ptrdiff_t half = 0; half < width / 16; half++) {
        /* Each bit of the row number chooses between two candidates, and so halves them. */
        __m256i rows[16];
#pragma GCC unroll 16
        for (ptrdiff_t i = 0; i < height; i++) {
            __m128i row = _mm_loadu_si128((const void *)(texels + i * TEXEL_PITCH + 16 * half));
            rows[i] = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(row), across);
        }
#pragma GCC unroll 4
        for (int bit = 0; 1 << bit < height; bit++)
#pragma GCC unroll 8
            for (int i = 0; i < height; i += 2 << bit)
                rows[i] = _mm256_blendv_epi8(rows[i], rows[i + (1 << bit)],
                                             _mm256_slli_epi16(down, 7 - bit));
        halves[half] = rows[0];
    }
    return width == 16 ? halves[0]
                       : _mm256_blendv_epi8(halves[0], halves[1], _mm256_slli_epi16(across, 3));
}

/* A pair of bytes is already a texel's offset. */
KERNEL_STEP __m256i gather(const uint8_t *texels, __m256i pairs)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i low_byte = _mm256_set1_epi32(0xFF);
    return _mm256_packus_epi32(
        _mm256_i32gather_epi32((const void *)texels, _mm256_unpacklo_epi16(pairs, zero), 1) &
            low_byte,
        _mm256_i32gather_epi32((const void *)texels, _mm256_unpackhi_epi16(pairs, zero), 1) &
            low_byte);
}

/* A byte of ones for each set bit. */
KERNEL_STEP __m256i byte_mask(uint32_t bits)
{
    const __m256i own_byte =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), own_byte) & own_bit,
                             own_bit);
}

KERNEL_STEP void draw_block(const Band *band, const Blocks *blocks, int32_t index, Window window)
{
    const __m256i across = (__m256i)((lanes_counting() & 3) * 0x10001);
    const __m256i down = (__m256i)((lanes_counting() >> 2) * 0x10001);
    const uint8_t *texels = band->texels + blocks->source[index];
    __m256i step_x = _mm256_set1_epi32((int)blocks->step_x[index]);
    __m256i step_y = _mm256_set1_epi32((int)blocks->step_y[index]);
    __m256i last = _mm256_set1_epi32((int)blocks->last[index]);
    __m256i at = _mm256_add_epi16(
        _mm256_set1_epi32((int)blocks->start[index]),
        _mm256_add_epi16(_mm256_mullo_epi16(step_x, across), _mm256_mullo_epi16(step_y, down)));
    __m256i four = _mm256_slli_epi16(step_x, 2);
    last = _mm256_packus_epi16(last, last);

    uint8_t *row = band->pixels + blocks->target[index];
    uint64_t pixels = blocks->pixels[index];
    __m256i colours[2];
    for (int i = 0; i < 2; i++, at = _mm256_add_epi16(at, _mm256_slli_epi16(step_y, 1))) {
        __m256i pairs[2] = {
            texel_pairs(at, four, last),
            texel_pairs(_mm256_add_epi16(at, _mm256_slli_epi16(step_x, 3)), four, last)};
        colours[i] = window == WINDOW_NONE
                         ? _mm256_packus_epi16(gather(texels, pairs[0]), gather(texels, pairs[1]))
                         : pick(texels, pairs, window_width(window), window_height(window));
    }
    for (int i = 0; i < 2; i++, pixels >>= 32, row += (ptrdiff_t)2 * band->pitch) {
        __m128i *upper = (__m128i *)row;
        __m128i *lower = (__m128i *)(row + band->pitch);
        _mm256_storeu2_m128i(lower, upper,
                             _mm256_blendv_epi8(_mm256_loadu2_m128i(lower, upper), colours[i],
                                                byte_mask((uint32_t)pixels)));
    }
}

/* Gathers are slower than loads on many CPUs, so each vector is put together from broadcasts. */
KERNEL_STEP __m256i convert_8(const Palette *palette, const uint8_t *pixels)
{
    uint64_t bytes;
    __builtin_memcpy(&bytes, pixels, sizeof bytes);
    __m256i all[8];
    for (int i = 0; i < 8; i++)
        all[i] = _mm256_set1_epi32((int)palette->xrgb[bytes >> 8 * i & 0xFF]);
    for (int i = 0; i < 8; i += 2)
        all[i] = _mm256_blend_epi32(all[i], all[i + 1], 0xAA);
    return _mm256_blend_epi32(_mm256_blend_epi32(all[0], all[2], 0xCC),
                              _mm256_blend_epi32(all[4], all[6], 0xCC), 0xF0);
}

static void convert(const Palette *palette, const Frame *pixels, const Canvas *canvas)
{
    const int32_t width = pixels->width;
    for (int32_t y = 0; y < pixels->height; y++) {
        const uint8_t *from = pixels->pixels + (ptrdiff_t)y * pixels->pitch;
        uint32_t *to = canvas->pixels + y * canvas->pitch;
        int32_t x = int_min((int32_t)(-(uintptr_t)to % 32 / 4), width);
        plain_convert_row(palette, from, to, x);
        for (; x + 8 <= width; x += 8)
            _mm256_stream_si256((__m256i *)(to + x), convert_8(palette, from + x));
        plain_convert_row(palette, from + x, to + x, width - x);
    }
    _mm_sfence();
}

const Kernel kernel_avx2 = {any_open,      cover_shape,          light_texels,
                            draw_blocks,   blend_tile,           plain_fade_block,
                            convert,       transform_vertices,   glow_vertices,
                            draw_triangle, draw_plain_triangles, fill_depth,
                            resolve_tile};
