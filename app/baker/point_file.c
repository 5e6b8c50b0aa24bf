#include "app/baker/point_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/linux/platform/output_file.h"

const char *point_file_write(char path[PATH_MAX], const char *level, const Point *points, int count)
{
    snprintf(path, PATH_MAX, "%.*s.pts", (int)(strlen(level) - strlen(".kin")), level);
    if (strlen(level) + sizeof ".pts" > PATH_MAX)
        return strerror(ENAMETOOLONG);
    if (output_file_check(path, FILE_POINTS))
        snprintf(path, PATH_MAX, "%s.pts", level);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return strerror(errno);
    fputs(POINT_FILE_MAGIC, stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%.3f %.3f %.3f\n", points[i].x, points[i].y, points[i].z);
    const char *fault = fclose(stream) == 0 ? output_file_write(path, text, size) : strerror(errno);
    free(text);
    return fault;
}
