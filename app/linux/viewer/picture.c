#include "app/commands/picture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/linux/platform/output_file.h"
#include "data/base/picture_format.h"
#include "render/display/file/image_file.h"
#include "render/display/file/paletted_file.h"

const char *picture_find_name(char name[PICTURE_NAME_SIZE])
{
    struct stat older;
    unsigned number = 0;
    do
        snprintf(name, PICTURE_NAME_SIZE, "kinlamp-%u.png", ++number);
    while (lstat(name, &older) == 0);
    return NULL;
}

static uint8_t *encode(PictureFormat format, const Frame *frame, const uint32_t palette[256],
                       size_t *size)
{
    if (format == PICTURE_PNG)
        return image_file_encode(frame, palette, size);
    uint8_t *bytes = malloc(paletted_file_limit(frame));
    if (bytes)
        *size =
            (format == PICTURE_PCX ? paletted_file_pcx : paletted_file_ppm)(bytes, frame, palette);
    return bytes;
}

const char *picture_write(const char *path, kl_frame drawn)
{
    size_t size = 0;
    const Frame frame = {(uint8_t *)drawn.pixels, drawn.width, drawn.height, drawn.pitch};
    uint8_t *bytes = encode(picture_format(path), &frame, drawn.palette, &size);
    const char *fault = bytes ? output_file_write(path, bytes, size) : strerror(ENOMEM);
    free(bytes);
    return fault;
}
