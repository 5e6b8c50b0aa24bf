#include "render/display/file/paletted_file.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    PCX_HEADER_SIZE = 128,
    PCX_RUN = 0xC0, /* marks a count, so a lone pixel with these bits needs a count too */
    PCX_RUN_LIMIT = 63,
    ADLER_MODULUS = 65521,
};

static const uint8_t *row_of(const Frame *frame, int32_t y)
{
    return frame->pixels + (size_t)y * frame->pitch;
}

static uint8_t *put_bytes(uint8_t *next, const void *bytes, size_t size)
{
    memcpy(next, bytes, size);
    return next + size;
}

static uint8_t *put_little_16(uint8_t *next, uint32_t number)
{
    return put_bytes(next, (uint8_t[]){number, number >> 8}, 2);
}

static uint8_t *put_big_32(uint8_t *next, uint32_t number)
{
    return put_bytes(next, (uint8_t[]){number >> 24, number >> 16, number >> 8, number}, 4);
}

static uint8_t *put_colour(uint8_t *next, const uint32_t palette[256], int index)
{
    uint32_t xrgb = palette[index];
    return put_bytes(next, (uint8_t[]){xrgb >> 16, xrgb >> 8, xrgb}, 3);
}

static uint8_t *put_palette(uint8_t *next, const uint32_t palette[256])
{
    for (int i = 0; i < 256; i++)
        next = put_colour(next, palette, i);
    return next;
}

size_t paletted_file_ppm(uint8_t *bytes, const Frame *frame, const uint32_t palette[256])
{
    uint8_t *next =
        bytes + snprintf((char *)bytes, PALETTED_HEADERS_LIMIT,
                         "P6\n%" PRId32 " %" PRId32 "\n255\n", frame->width, frame->height);
    for (int32_t y = 0; y < frame->height; y++)
        for (int32_t x = 0; x < frame->width; x++)
            next = put_colour(next, palette, row_of(frame, y)[x]);
    return next - bytes;
}

/* Writes a run-length encoded row, padded to an even length. */
static uint8_t *put_pcx_row(uint8_t *next, const uint8_t *row, int32_t width)
{
    for (int32_t x = 0, run; x < width; x += run) {
        for (run = 1; run < PCX_RUN_LIMIT && x + run < width && row[x + run] == row[x];)
            run++;
        if (run > 1 || row[x] >= PCX_RUN)
            *next++ = PCX_RUN | run;
        *next++ = row[x];
    }
    if (width % 2)
        *next++ = 0;
    return next;
}

size_t paletted_file_pcx(uint8_t *bytes, const Frame *frame, const uint32_t palette[256])
{
    memset(bytes, 0, PCX_HEADER_SIZE);
    put_bytes(bytes, "\x0A\x05\x01\x08", 4); /* maker, version, run lengths, bits a pixel */
    put_little_16(bytes + 8, frame->width - 1);
    put_little_16(bytes + 10, frame->height - 1);
    bytes[65] = 1; /* planes */
    put_little_16(bytes + 66, frame->width + frame->width % 2);
    bytes[68] = 1; /* in colour */

    uint8_t *next = bytes + PCX_HEADER_SIZE;
    for (int32_t y = 0; y < frame->height; y++)
        next = put_pcx_row(next, row_of(frame, y), frame->width);
    *next++ = 0x0C; /* a palette follows */
    return put_palette(next, palette) - bytes;
}

static uint8_t *begin_chunk(uint8_t *chunk, const char *name)
{
    return put_bytes(chunk + 4, name, 4);
}

/* Puts the length before the chunk, and the CRC after it. */
static uint8_t *end_chunk(uint8_t *chunk, uint8_t *end)
{
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *byte = put_big_32(chunk, end - chunk - 8); byte < end; byte++) {
        crc ^= *byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return put_big_32(end, ~crc);
}

/* A zlib stream with a stored block for each row. */
static uint8_t *put_png_rows(uint8_t *next, const Frame *frame)
{
    uint32_t sum = 1, sum_of_sums = 0, length = frame->width + 1;
    next = put_bytes(next, "\x78\x01", 2);
    for (int32_t y = 0; y < frame->height; y++) {
        *next++ = y == frame->height - 1;
        next = put_little_16(put_little_16(next, length), ~length);
        *next = 0; /* no filter */
        for (uint8_t *end = put_bytes(next + 1, row_of(frame, y), frame->width); next < end;) {
            sum = (sum + *next++) % ADLER_MODULUS;
            sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
        }
    }
    return put_big_32(next, sum_of_sums << 16 | sum);
}

size_t paletted_file_png(uint8_t *bytes, const Frame *frame, const uint32_t palette[256])
{
    uint8_t *chunk = put_bytes(bytes, "\x89PNG\r\n\x1A\n", 8);
    uint8_t *next = put_big_32(put_big_32(begin_chunk(chunk, "IHDR"), frame->width), frame->height);
    chunk = end_chunk(chunk, put_bytes(next, "\x08\x03\0\0\0", 5)); /* 8 bits, with a palette */
    chunk = end_chunk(chunk, put_palette(begin_chunk(chunk, "PLTE"), palette));
    chunk = end_chunk(chunk, put_png_rows(begin_chunk(chunk, "IDAT"), frame));
    return end_chunk(chunk, begin_chunk(chunk, "IEND")) - bytes;
}
