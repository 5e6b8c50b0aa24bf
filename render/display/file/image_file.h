/* An 8-bit frame as a compressed PNG file, through libpng. */
#pragma once

#include "render/view/frame.h"

/* `colours` are 256 of 0x00RRGGBB. Returns the bytes, for free(), or NULL if memory is short. */
uint8_t *image_file_encode(const Frame *frame, const uint32_t *colours, size_t *size);
