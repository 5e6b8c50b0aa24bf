#include "tests/support/render_fixture.h"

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
int fixture_kernel_count(void)
{
    kl_cpu best = kl_cpu_best();
    return best == KL_CPU_NEON ? 2 : (int)best - KL_CPU_SCALAR + 1;
}

const Kernel *fixture_kernel(int index)
{
    kl_cpu cpu = index == fixture_kernel_count() - 1 ? KL_CPU_BEST : KL_CPU_SCALAR + index;
    return cpu_kernel(cpu);
}

const Kernel *fixture_named_kernel(void)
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

static void allocate(RenderFixture *fixture, const RendererOptions *options)
{
    fixture->renderer = renderer_create(&fixture->arena, fixture->level, options);
    fixture->lightmaps = lightmaps_create(&fixture->arena, fixture->level);
    fixture->mover_positions = ARENA_TAKE(&fixture->arena, Fixed16, fixture->level->mover_count);
    fixture->canvas.pitch = (size_t)options->width + 3; /* so that rows start at every alignment */
    fixture->canvas.pixels =
        ARENA_TAKE(&fixture->arena, uint32_t, fixture->canvas.pitch * options->height);
}

RenderFixture fixture_open(const Level *level, RendererOptions options)
{
    if (!options.kernel)
        options.kernel = fixture_kernel(fixture_kernel_count() - 1);
    RenderFixture fixture = {.level = level};
    allocate(&fixture, &options);
    size_t size = fixture.arena.used;
    fixture.arena = (Arena){aligned_alloc(ARENA_ALIGNMENT, size), size, 0};
    ck_assert_ptr_nonnull(fixture.arena.memory);
    memset(fixture.arena.memory, 0, size);
    allocate(&fixture, &options);
    fixture.frame = renderer_frame(fixture.renderer);
    return fixture;
}

void fixture_close(RenderFixture *fixture)
{
    free(fixture->arena.memory);
}

uint32_t fixture_draw(RenderFixture *fixture, const View *view)
{
    return renderer_draw(fixture->renderer, view, fixture->lightmaps, &fixture->canvas);
}

Rgb fixture_colour(const RenderFixture *fixture, int x, int y)
{
    uint32_t xrgb = fixture->canvas.pixels[y * fixture->canvas.pitch + x];
    return (Rgb){(uint8_t)(xrgb >> 16), (uint8_t)(xrgb >> 8), (uint8_t)xrgb};
}

uint32_t fixture_hash(const RenderFixture *fixture)
{
    return hash_bytes(0, fixture->canvas.pixels,
                      fixture->canvas.pitch * fixture->frame->height * 4);
}

Pose *fixture_read_poses(const char *path)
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
