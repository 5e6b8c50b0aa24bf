#include "tests/support/shapes.h"

#include <check.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char CUBE_OBJ[] = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n"
                        "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
                        "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

const char *shapes_cube(Scratch *scratch)
{
    return scratch_write(scratch, "cube.obj", CUBE_OBJ, strlen(CUBE_OBJ));
}

const char *shapes_ball(Scratch *scratch, int rings)
{
    FILE *file = fopen(scratch_path(scratch, "ball.obj"), "w");
    int sides = 2 * rings;
    for (int ring = 0; ring <= rings; ring++)
        for (int side = 0; side < sides; side++) {
            double radius = ring % rings ? sin(M_PI * ring / rings) : 0;
            fprintf(file, "v %.6f %.6f %.6f\n", radius * cos(M_PI * side / rings),
                    radius * sin(M_PI * side / rings), -cos(M_PI * ring / rings));
        }
    for (int i = 0; i < rings * sides; i++) {
        int beside = i - i % sides + (i + 1) % sides;
        fprintf(file, "f %d %d %d\nf %d %d %d\n", i + 1, beside + 1, beside + sides + 1, i + 1,
                beside + sides + 1, i + sides + 1);
    }
    fclose(file);
    return scratch->path;
}

const char *shapes_png(Scratch *scratch, const char *name, int width, int height, int format,
                       const void *pixels)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    ck_assert(png_image_write_to_file(&image, scratch_path(scratch, name), 0, pixels, 0, NULL));
    return scratch->path;
}
