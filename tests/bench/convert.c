/* convert LEVEL.kin: times turning its first 1920x1080 frame into XRGB, beside SDL2's blit and a
 * fill of the same memory. Each goes into two buffers by turns, as on a display. */
#include <SDL.h>
#include <stdio.h>

#include "app/commands/options.h"
#include "app/library/handles.h"
#include "app/platform/memory.h"
#include "app/platform/platform.h"
#include "render/kernels/kernel.h"
#include "render/renderer.h"
#include "tests/bench/stopwatch.h"

enum { WIDTH = 1920, HEIGHT = 1080, PIXELS = WIDTH * HEIGHT, ROUNDS = 400, MEMORY = 256 << 20 };

typedef struct Trial {
    const Kernel *kernel;
    const Renderer *renderer;
    SDL_Surface *frame, *surfaces[2];
} Trial;

static void by_kernel(const Trial *trial, SDL_Surface *to)
{
    trial->kernel->convert(renderer_palette(trial->renderer), renderer_frame(trial->renderer),
                           &(Canvas){.pixels = to->pixels, .pitch = WIDTH});
}

static void by_sdl(const Trial *trial, SDL_Surface *to)
{
    SDL_BlitSurface(trial->frame, NULL, to, NULL);
}

static void by_filling(const Trial *trial, SDL_Surface *to)
{
    (void)trial;
    memset(to->pixels, 1, sizeof(uint32_t) * PIXELS);
}

static double best_time(const Trial *trial, void (*write)(const Trial *, SDL_Surface *))
{
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_milliseconds();
        write(trial, trial->surfaces[round % 2]);
        best = SDL_min(best, cpu_milliseconds() - start);
    }
    return best;
}

static Trial prepare(Arena *arena, const Level *level, const Kernel *kernel)
{
    Renderer *renderer = renderer_create(
        arena, level, &(RendererOptions){.width = WIDTH, .height = HEIGHT, .kernel = kernel});
    View view = {.pose = level->header->start,
                 .mover_positions = ARENA_TAKE(arena, Fixed16, level->mover_count)};
    renderer_draw(renderer, &view, lightmaps_create(arena, level), NULL);
    const Frame *frame = renderer_frame(renderer);
    Trial trial = {kernel, renderer,
                   .frame = SDL_CreateRGBSurfaceWithFormatFrom(
                       frame->pixels, WIDTH, HEIGHT, 8, frame->pitch, SDL_PIXELFORMAT_INDEX8)};
    for (int i = 0; i < 2; i++)
        trial.surfaces[i] =
            SDL_CreateRGBSurfaceWithFormatFrom(ARENA_TAKE(arena, uint32_t, PIXELS), WIDTH, HEIGHT,
                                               32, 4 * WIDTH, SDL_PIXELFORMAT_RGB888);
    return trial;
}

int main(int argc, char **argv)
{
    Arena file, arena;
    Level level;
    if (argc != 2 || !platform_read_file(&file, argv[1], MEMORY) ||
        level_open(&level, file.memory, file.used, NULL) || !memory_create_arena(&arena, MEMORY))
        return 1;
    printf(
        "| Palette to XRGB | ms | SDL2, ms | Times faster | memset, ms |\n|---|---|---|---|---|\n");
    for (kl_cpu cpu = CPU_KINDS - 1; cpu > KL_CPU_BEST; cpu--) {
        const Kernel *kernel = cpu_kernel(cpu);
        if (!kernel)
            continue;
        const Trial trial = prepare(&arena, &level, kernel);
        double ours = best_time(&trial, by_kernel), theirs = best_time(&trial, by_sdl);
        printf("| %s | %.3f | %.3f | %.1f | %.3f |\n", cpu_names[cpu], ours, theirs, theirs / ours,
               best_time(&trial, by_filling));
    }
    return 0;
}
