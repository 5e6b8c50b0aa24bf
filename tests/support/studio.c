#include "tests/support/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/commands/options.h"
#include "app/library/handles.h"
#include "data/import/base/array.h"
#include "data/import/geometry/real.h"
#include "data/math/hash.h"
#include "tests/support/suite.h"

/* Every x86 kernel below the best can run too. */
int studio_kernel_count(void)
{
    kl_cpu best = kl_cpu_best();
    return best == KL_CPU_NEON ? 2 : (int)best - KL_CPU_SCALAR + 1;
}

const Kernel *studio_kernel(int index)
{
    kl_cpu cpu = index == studio_kernel_count() - 1 ? KL_CPU_BEST : KL_CPU_SCALAR + index;
    return cpu_kernel(cpu);
}

const Kernel *studio_named_kernel(void)
{
    if (!suite_argument())
        return NULL;
    for (kl_cpu cpu = KL_CPU_SCALAR; cpu <= KL_CPU_NEON; cpu++) {
        if (strcmp(suite_argument(), cpu_names[cpu]) != 0)
            continue;
        const Kernel *kernel = cpu_kernel(cpu);
        if (!kernel)
            skip_suite("this CPU cannot run the kernel");
        return kernel;
    }
    fprintf(stderr, "there is no kernel called %s\n", suite_argument());
    exit(EXIT_FAILURE);
}

static void furnish(Studio *studio, const RendererOptions *options)
{
    studio->renderer = renderer_create(&studio->arena, studio->level, options);
    studio->lamps = lightmaps_create(&studio->arena, studio->level);
    studio->mover_positions = ARENA_TAKE(&studio->arena, Fixed16, studio->level->mover_count);
    studio->canvas.pitch = (size_t)options->width + 3; /* so that rows start at every alignment */
    studio->canvas.pixels =
        ARENA_TAKE(&studio->arena, uint32_t, studio->canvas.pitch * options->height);
}

Studio studio_open(const Level *level, RendererOptions options)
{
    if (!options.kernel)
        options.kernel = studio_kernel(studio_kernel_count() - 1);
    Studio studio = {.level = level};
    furnish(&studio, &options);
    size_t size = studio.arena.used;
    studio.arena = (Arena){aligned_alloc(ARENA_ALIGNMENT, size), size, 0};
    ck_assert_ptr_nonnull(studio.arena.memory);
    memset(studio.arena.memory, 0, size);
    furnish(&studio, &options);
    studio.frame = renderer_frame(studio.renderer);
    return studio;
}

void studio_close(Studio *studio)
{
    free(studio->arena.memory);
}

uint32_t studio_draw(Studio *studio, const View *view)
{
    return renderer_draw(studio->renderer, view, studio->lamps, &studio->canvas);
}

Rgb studio_colour(const Studio *studio, int x, int y)
{
    uint32_t xrgb = studio->canvas.pixels[y * studio->canvas.pitch + x];
    return (Rgb){(uint8_t)(xrgb >> 16), (uint8_t)(xrgb >> 8), (uint8_t)xrgb};
}

uint32_t studio_hash(const Studio *studio)
{
    return hash_bytes(0, studio->canvas.pixels, studio->canvas.pitch * studio->frame->height * 4);
}

Pose *studio_read_poses(const char *path)
{
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot open %s", path);
    Pose *poses = NULL;
    for (char line[128]; fgets(line, sizeof line, file);) {
        Fixed16 numbers[5];
        char *next = line;
        for (int i = 0; i < 5; i++)
            numbers[i] = (Fixed16)lrint(strtod(next, &next) * FIXED16_ONE);
        arrput(poses, ((Pose){{{numbers[0], numbers[1], numbers[2]}}, numbers[3], numbers[4]}));
    }
    fclose(file);
    return poses;
}
