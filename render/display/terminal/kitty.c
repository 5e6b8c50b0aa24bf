/* kitty's graphics protocol: a PNG file in base 64, cut into chunks. */
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/display/file/image_file.h"
#include "render/display/terminal/strips.h"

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

char *kitty_encode(const ImageStrip *strip, char *text)
{
    size_t size;
    uint8_t *file = image_file_encode(&strip->pixels, strip->colours, &size);
    text = file ? put_chunks(text, strip->number + 1, file, size) : NULL;
    free(file);
    return text;
}
