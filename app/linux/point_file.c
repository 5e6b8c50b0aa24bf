#include "app/linux/point_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/linux/output_file.h"
#include "data/import/file_bytes.h"

/* Scanners also write clouds of points as .pts, but those have more than three numbers a line. */
static bool is_point_list(const char *text, size_t size)
{
    for (const char *line = text; line < text + size; line += strspn(line, "\r\n")) {
        for (int i = 0; i < 3; i++) {
            char *end;
            (void)strtod(line, &end);
            if (end == line || memchr(line, '\n', end - line))
                return false;
            line = end + strspn(end, " \t");
        }
        if (line < text + size && *line != '\r' && *line != '\n')
            return false;
    }
    return true;
}

static bool may_replace(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT;
    FileBytes file;
    if (!S_ISREG(status.st_mode) || file_open(&file, path))
        return false;
    bool is_ours = is_point_list((const char *)file.bytes, file.size);
    file_close(&file);
    return is_ours;
}

bool point_file_write(char path[PATH_MAX], const char *output, const Point *points, int count)
{
    if (!file_has_extension(output, ".kin") || snprintf(path, PATH_MAX, "%s", output) >= PATH_MAX)
        return false;
    memcpy(strrchr(path, '.'), ".pts", sizeof ".pts");
    char *text = NULL;
    size_t size = 0;
    FILE *stream = may_replace(path) ? open_memstream(&text, &size) : NULL;
    if (!stream)
        return false;
    for (int i = 0; i < count; i++)
        fprintf(stream, "%.3f %.3f %.3f\n", points[i].x, points[i].y, points[i].z);
    bool written = fclose(stream) == 0 && !output_file_write(path, text, size);
    free(text);
    return written;
}
