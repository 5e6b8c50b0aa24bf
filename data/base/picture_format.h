/* The kinds of picture file, told apart by their endings in any letter case. */
#pragma once

#include <string.h>
#include <strings.h>

typedef enum PictureFormat { PICTURE_PNG, PICTURE_PPM, PICTURE_PCX, PICTURE_UNKNOWN } PictureFormat;

static inline PictureFormat picture_format(const char *path)
{
    static const char *const endings[] = {".png", ".ppm", ".pcx"};
    const char *dot = strrchr(path, '.');
    PictureFormat format = PICTURE_PNG;
    while (format < PICTURE_UNKNOWN && (!dot || strcasecmp(dot, endings[format]) != 0))
        format++;
    return format;
}
