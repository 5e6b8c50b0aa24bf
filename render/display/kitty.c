/* kitty's graphics protocol: a PNG file in base 64, cut into chunks. */
#include <png.h>
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/display/strips.h"

enum { CHUNK_TEXT = 4096, CHUNK_BYTES = CHUNK_TEXT / 4 * 3 };

/* q=2 asks for no answer, and C=1 keeps the cursor from scrolling the window. */
static char *put_chunks(char *text, int32_t id, const uint8_t *bytes, size_t size)
{
    for (size_t sent = 0; sent < size; sent += CHUNK_BYTES) {
        bool has_more = size - sent > CHUNK_BYTES;
        text = stpcpy(text, "\33_G");
        if (sent == 0)
            text += sprintf(text, "a=T,f=100,i=%d,p=1,C=1,", id);
        text += sprintf(text, "q=2,m=%d;", has_more);
        text += b64_ntop(bytes + sent, has_more ? CHUNK_BYTES : size - sent, text, CHUNK_TEXT + 1);
        text = stpcpy(text, "\33\\");
    }
    return text;
}

char *kitty_encode(const Strip *strip, char *text)
{
    uint8_t colours[256][3];
    for (int i = 0; i < 256; i++)
        for (int c = 0; c < 3; c++)
            colours[i][c] = (uint8_t)(strip->colours[i] >> (16 - 8 * c));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = strip->pixels.width,
                       .height = strip->pixels.height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = 256};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = malloc(size);
    bool is_written =
        file && png_image_write_to_memory(&image, file, &size, false, strip->pixels.pixels,
                                          strip->pixels.pitch, colours);
    text = is_written ? put_chunks(text, strip->number + 1, file, size) : NULL;
    free(file);
    return text;
}
