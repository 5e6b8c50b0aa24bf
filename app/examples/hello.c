/* hello LEVEL.kin OUT.ppm: draws what the player sees at the start of a level.
 *
 *     cc hello.c $(pkg-config --cflags --libs kinlamp) -o hello
 */
#include <kinlamp.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 200 };

static uint32_t pixels[WIDTH * HEIGHT]; /* 0x00RRGGBB */

static bool write_ppm(const char *path)
{
    static uint8_t rgb[WIDTH * HEIGHT][3];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        rgb[i][0] = (uint8_t)(pixels[i] >> 16);
        rgb[i][1] = (uint8_t)(pixels[i] >> 8);
        rgb[i][2] = (uint8_t)pixels[i];
    }
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    bool is_whole = fwrite(rgb, sizeof rgb, 1, file) == 1;
    return fclose(file) == 0 && is_whole;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: hello LEVEL.kin OUT.ppm\n");
        return 2;
    }

    kl_error error;
    kl_renderer_def def = {.width = WIDTH, .height = HEIGHT};
    kl_level *level = kl_level_load(argv[1], &error);
    kl_world *world = level ? kl_world_create(level, NULL, &error) : NULL;
    kl_renderer *renderer = world ? kl_renderer_create(world, &def, &error) : NULL;
    if (!renderer) {
        fprintf(stderr, "hello: %s\n", error.message);
        return 1;
    }

    kl_view view = kl_world_view(world, kl_level_describe(level).start, KL_ONE);
    kl_draw(renderer, &view, &(kl_target){.pixels = pixels, .format = KL_XRGB});

    kl_renderer_destroy(renderer);
    kl_world_destroy(world);
    kl_level_destroy(level);

    if (!write_ppm(argv[2])) {
        fprintf(stderr, "hello: cannot write %s\n", argv[2]);
        return 1;
    }
    return 0;
}
