#include "app/commands/picture.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/dos/platform/files.h"
#include "app/platform/platform.h"
#include "render/display/file/paletted_file.h"

enum { PICTURE_LIMIT = 9999 };

const char *picture_find_name(char name[PICTURE_NAME_SIZE])
{
    for (unsigned number = 1; number <= PICTURE_LIMIT; number++) {
        snprintf(name, PICTURE_NAME_SIZE, "KINL%04u.PCX", number);
        if (!files_exist(name))
            return NULL;
    }
    return "every name is taken";
}

const char *picture_write(const char *path, kl_frame drawn)
{
    const Frame frame = {(uint8_t *)drawn.pixels, drawn.width, drawn.height, drawn.pitch};
    uint8_t *bytes = malloc(paletted_file_limit(&frame));
    if (!bytes)
        return strerror(ENOMEM);
    PictureFormat format = picture_format(path);
    size_t size = format == PICTURE_PNG   ? paletted_file_png(bytes, &frame, drawn.palette)
                  : format == PICTURE_PPM ? paletted_file_ppm(bytes, &frame, drawn.palette)
                                          : paletted_file_pcx(bytes, &frame, drawn.palette);
    const char *fault = platform_write_file(path, bytes, size);
    free(bytes);
    return fault;
}
