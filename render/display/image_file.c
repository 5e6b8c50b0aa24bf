#include "render/display/image_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { CHANNELS = 3 };

typedef struct Picture {
    uint8_t *rgb;
    int32_t width, height;
} Picture;

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool image_file_knows(const char *path)
{
    return has_ending(path, ".png") || has_ending(path, ".ppm");
}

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
    return fprintf(file, "P6\n%" PRId32 " %" PRId32 "\n255\n", picture->width, picture->height) >
               0 &&
           fwrite(picture->rgb, CHANNELS, pixels, file) == pixels;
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

/* A name in the folder of `path`, since a rename cannot cross file systems. */
static bool name_temporary(char name[PATH_MAX], const char *path)
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    return snprintf(name, PATH_MAX, "%.*s.kinlamp-%d-%lld", folder_length, path, getpid(),
                    (long long)time(NULL)) < PATH_MAX;
}

/* Returns 0 or an errno. */
static int save(const char *path, const Picture *picture)
{
    char temporary[PATH_MAX];
    if (!name_temporary(temporary, path))
        return ENAMETOOLONG;
    FILE *file = fopen(temporary, "wbxe");
    if (!file)
        return errno;
    errno = EIO; /* for a failure inside libpng that sets none */
    bool written = has_ending(path, ".ppm") ? write_ppm(file, picture) : write_png(file, picture);
    int error = written && fflush(file) == 0 && fsync(fileno(file)) == 0 ? 0 : errno;
    if (fclose(file) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

const char *image_file_write(const char *path, const Canvas *canvas, int32_t width, int32_t height)
{
    Picture picture = {malloc((size_t)width * height * CHANNELS), width, height};
    if (!picture.rgb)
        return strerror(ENOMEM);
    unpack(&picture, canvas);
    int error = save(path, &picture);
    free(picture.rgb);
    return error ? strerror(error) : NULL;
}
