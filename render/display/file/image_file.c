#include "render/display/file/image_file.h"

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>

uint8_t *image_file_encode(const Frame *frame, const uint32_t *colours, size_t *size)
{
    uint8_t map[256][3];
    for (int i = 0; i < 256; i++)
        for (int c = 0; c < 3; c++)
            map[i][c] = (uint8_t)(colours[i] >> (16 - 8 * c));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = frame->width,
                       .height = frame->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = 256};
    *size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = malloc(*size);
    if (file &&
        png_image_write_to_memory(&image, file, size, false, frame->pixels, frame->pitch, map))
        return file;
    free(file);
    return NULL;
}
