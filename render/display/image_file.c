#include "render/display/image_file.h"

#include <inttypes.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "render/display/picture_format.h"

enum { CHANNELS = 3 };

typedef struct Picture {
    uint8_t *rgb;
    int32_t width, height;
} Picture;

static void unpack(const Picture *picture, const Canvas *canvas)
{
    uint8_t *next = picture->rgb;
    for (int32_t y = 0; y < picture->height; y++) {
        const uint32_t *row = canvas->pixels + y * canvas->pitch;
        for (int32_t x = 0; x < picture->width; x++) {
            *next++ = (uint8_t)(row[x] >> 16);
            *next++ = (uint8_t)(row[x] >> 8);
            *next++ = (uint8_t)row[x];
        }
    }
}

static bool write_ppm(FILE *file, const Picture *picture)
{
    size_t pixels = (size_t)picture->width * picture->height;
    fprintf(file, "P6\n%" PRId32 " %" PRId32 "\n255\n", picture->width, picture->height);
    return fwrite(picture->rgb, CHANNELS, pixels, file) == pixels && !ferror(file);
}

static bool write_png(FILE *file, const Picture *picture)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    return png_image_write_to_stdio(&image, file, false, picture->rgb, 0, NULL);
}

static void *encode(const char *path, const Picture *picture, size_t *size)
{
    char *bytes = NULL;
    FILE *file = open_memstream(&bytes, size);
    if (!file)
        return NULL;
    bool written =
        picture_format(path) == PICTURE_PPM ? write_ppm(file, picture) : write_png(file, picture);
    if (fclose(file) == 0 && written)
        return bytes;
    free(bytes);
    return NULL;
}

void *image_file_encode(const char *path, const Canvas *canvas, int32_t width, int32_t height,
                        size_t *size)
{
    Picture picture = {malloc((size_t)width * height * CHANNELS), width, height};
    if (!picture.rgb)
        return NULL;
    unpack(&picture, canvas);
    void *bytes = encode(path, &picture, size);
    free(picture.rgb);
    return bytes;
}
