/* frames LEVEL.kin: for each line `WIDTH HEIGHT COMMANDS` of standard input, runs the commands and
 * prints a hash of the picture. It needs no library but libc, so it is easily cross-compiled.
 * KERNEL is defined when it is. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/viewer/console/console.h"
#include "data/math/hash.h"
#include "render/renderer.h"

enum { MEMORY = 256 << 20, FILE_LIMIT = 64 << 20 };

static _Alignas(64) uint8_t memory[MEMORY];

static void print_line(void *context, const char *line)
{
    (void)context;
    puts(line);
}

static bool draw(Arena arena, const Level *level, Game *game, int32_t width, int32_t height)
{
    const size_t start = arena.used;
    RendererOptions options = {.width = width, .height = height, .kernel = &KERNEL};
    Canvas canvas = {.pixels = ARENA_TAKE(&arena, uint32_t, (size_t)width * height),
                     .pitch = width};
    Renderer *renderer = renderer_create(&arena, level, &options);
    if (!renderer)
        return false;
    View view = game_view(game, FIXED16_ONE);
    renderer_draw(renderer, &view, game_lightmaps(game), &canvas);
    printf("%08x\n", hash_bytes(0, canvas.pixels, sizeof(uint32_t) * width * height));
    memset(memory + start, 0, arena.used - start);
    return true;
}

int main(int argc, char **argv)
{
    Arena arena = {.memory = memory, .size = MEMORY};
    uint8_t *bytes = arena_take(&arena, FILE_LIMIT, 1);
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    Level level;
    if (!file || level_open(&level, bytes, fread(bytes, 1, FILE_LIMIT, file), NULL))
        return EXIT_FAILURE;
    Game *game = game_create(&arena, &level);
    for (char line[CONSOLE_LINE_SIZE], *rest; game && fgets(line, sizeof line, stdin);) {
        int32_t width = (int32_t)strtol(line, &rest, 10);
        int32_t height = (int32_t)strtol(rest, &rest, 10);
        if (!console_run(game, rest, &(ConsoleOutput){.print = print_line}) ||
            !draw(arena, &level, game, width, height))
            return EXIT_FAILURE;
    }
    return game ? EXIT_SUCCESS : EXIT_FAILURE;
}
