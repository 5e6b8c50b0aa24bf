/* An 8-bit frame and its palette as a picture file, with no help from a library. */
#pragma once

#include "data/base/picture_format.h"
#include "render/view/frame.h"

enum { PALETTED_HEADERS_LIMIT = 1024 }; /* bytes for a file's headers and palette */

/* The most bytes that a file of this frame can take, in any of the formats. */
static inline size_t paletted_file_limit(const Frame *frame)
{
    return PALETTED_HEADERS_LIMIT + (size_t)frame->height * (3 * (size_t)frame->width + 8);
}

/* Each of these fills `bytes` and returns the size of the file. The PNG is not compressed. */
size_t paletted_file_pcx(uint8_t *bytes, const Frame *frame, const uint32_t palette[256]);
size_t paletted_file_png(uint8_t *bytes, const Frame *frame, const uint32_t palette[256]);
size_t paletted_file_ppm(uint8_t *bytes, const Frame *frame, const uint32_t palette[256]);
