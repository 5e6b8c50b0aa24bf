/* Levels that need just over 4 GB must be measured as too large for a 32-bit machine, and not as
 * needing the remainder. It uses no library but libc, so that it is easily cross-compiled. */
#include <stdio.h>
#include <stdlib.h>

#include "render/light/lightmaps.h"
#include "render/surface/texture_animation.h"

/* Liquid textures that share their texels, so the file is small. Each needs 348,160 bytes to ripple
 * in. */
static size_t measure_ripples(void)
{
    enum { COUNT = 12337 };
    static Texture textures[COUNT];
    for (int i = 0; i < COUNT; i++)
        textures[i] = (Texture){.width = 512, .height = 512, .motion = MOTION_RIPPLES};
    Arena arena = {0};
    animator_init(&(TextureAnimator){0}, &arena,
                  &(Level){.textures = textures, .texture_count = COUNT}, 25);
    return arena.used;
}

/* Surfaces of 33 x 33 samples each, which together have just over 2^32. */
static size_t measure_samples(void)
{
    enum { COUNT = 3943956 };
    Surface *surfaces = malloc(COUNT * sizeof *surfaces);
    if (!surfaces)
        abort();
    for (int i = 0; i < COUNT; i++)
        surfaces[i] = (Surface){.width = 256, .height = 256, .light_shift = 3};
    Arena arena = {0};
    lightmaps_create(&arena, &(Level){.surfaces = surfaces, .surface_count = COUNT});
    free(surfaces);
    return arena.used;
}

int main(void)
{
    const size_t ripples = measure_ripples(), samples = measure_samples();
    printf("ripples: %zu bytes; samples: %zu bytes\n", ripples, samples);
    return ripples == ARENA_SIZE_LIMIT && samples == ARENA_SIZE_LIMIT ? EXIT_SUCCESS : EXIT_FAILURE;
}
