/* frames LEVEL.kin: for each line `WIDTH HEIGHT COMMANDS` of standard input, runs the commands and
 * prints a hash of the picture. It needs no library but libc, so it is easily cross-compiled.
 * KERNEL, a kl_cpu, is defined when it is. */
#include <stdio.h>
#include <stdlib.h>

#include "app/viewer/console.h"
#include "data/math/hash.h"

enum { FILE_LIMIT = 64 << 20, PIXEL_LIMIT = 8 << 20, VIEWER_LIMIT = 8 << 20 };

static uint32_t file_words[FILE_LIMIT / sizeof(uint32_t)], pixels[PIXEL_LIMIT];
static _Alignas(ARENA_ALIGNMENT) uint8_t viewer_memory[VIEWER_LIMIT];

static void *allocate(void *context, size_t size)
{
    (void)context;
    return calloc(1, size);
}

static void release(void *context, void *memory, size_t size)
{
    (void)context;
    (void)size;
    free(memory);
}

static void print_line(void *context, const char *line)
{
    (void)context;
    puts(line);
}

static bool draw(kl_world *world, Viewer *viewer, int32_t width, int32_t height)
{
    kl_renderer *renderer =
        kl_renderer_create(world, &(kl_renderer_def){width, height, .cpu = KERNEL}, NULL);
    const kl_view view = viewer_view(viewer, KL_ONE);
    bool is_drawn = width * height <= PIXEL_LIMIT &&
                    kl_draw(renderer, &view, &(kl_target){.pixels = pixels}) == KL_OK;
    if (is_drawn)
        printf("%08x\n", hash_bytes(0, pixels, sizeof *pixels * width * height));
    kl_renderer_destroy(renderer);
    return is_drawn;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    size_t size = file ? fread(file_words, 1, sizeof file_words, file) : 0;
    kl_level *level =
        kl_level_open(file_words, size, &(kl_allocator){allocate, release, NULL}, NULL);
    kl_world *world = kl_world_create(level, &VIEWER_WORLD_DEF, NULL);
    Viewer *viewer =
        world ? viewer_create(&(Arena){viewer_memory, sizeof viewer_memory, 0}, level, world)
              : NULL;
    bool is_well = viewer != NULL;
    for (char line[CONSOLE_LINE_SIZE], *rest; is_well && fgets(line, sizeof line, stdin);) {
        int32_t width = (int32_t)strtol(line, &rest, 10);
        int32_t height = (int32_t)strtol(rest, &rest, 10);
        is_well = console_run(viewer, rest, &(ConsoleOutput){.print = print_line}) &&
                  draw(world, viewer, width, height);
    }
    kl_world_destroy(world);
    kl_level_destroy(level);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
