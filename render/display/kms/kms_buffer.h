/* A dumb buffer: memory that a graphics card can show, mapped for writing. */
#pragma once

#include "render/display/kms/kms_output.h"

/* All zero if there is no buffer. */
typedef struct KmsBuffer {
    uint32_t handle, framebuffer;
    uint8_t *bytes;
    size_t pitch, size; /* bytes */
} KmsBuffer;

/* Makes a black buffer for the output. Sets errno on failure. */
bool kms_buffer_create(KmsBuffer *buffer, int card, const KmsOutput *output);
void kms_buffer_destroy(KmsBuffer *buffer, int card);
