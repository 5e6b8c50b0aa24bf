#include "render/surface/surface_builder.h"

#include "render/kernels/kernel.h"
#include "render/light/sky.h"
#include "render/surface/quad_lighting.h"
#include "render/surface/texture_animation.h"

/* The dither moves a shade by less than this either way: one row of the shade table in all. */
enum { DITHER_REACH = 2, SHADE_ONE = 1 << LIGHT_FRACTION_BITS };

struct SurfaceBuilder {
    Palette albedo;
    int32_t dither[DITHER_ROWS][DITHER_PITCH];
    /* The exposure curve, and half of it for VIEW_LIGHT's white. */
    uint8_t curves[2][EXPOSURE_SIZE];
    const Level *level;
    const Kernel *kernel;
    DynamicLamps *dynamic_lamps;
    TextureAnimator animator;
    const QuadTables *quads; /* NULL unless the quality lights quads */

    Lightmaps *lightmaps;
    const Fixed16 *mover_positions;
    ViewMode mode;
    Sky sky;
    uint32_t sky_version;
};

/* Clamps a shade so that dither cannot take it out of the shade table. */
static inline uint8_t ditherable(int32_t shade)
{
    return (uint8_t)int_clamp(shade, DITHER_REACH, 255 - DITHER_REACH);
}

SurfaceBuilder *surface_builder_create(Arena *arena, const Level *level, const Kernel *kernel,
                                       SurfaceQuality quality)
{
    /* Bayer's ordered dither. It is fixed to the texels, so it does not crawl when the eye
     * moves. */
    static const int8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    DynamicLamps *dynamic_lamps = dynamic_lamps_create(arena, level);
    QuadTables *quads = quality.lights_quads ? ARENA_TAKE(arena, QuadTables, 1) : NULL;
    TextureAnimator animator;
    animator_init(&animator, arena, level, quality.ripple_period);
    SurfaceBuilder *builder = ARENA_TAKE(arena, SurfaceBuilder, 1);
    if (!builder)
        return NULL;
    builder->level = level;
    builder->kernel = kernel;
    builder->dynamic_lamps = dynamic_lamps;
    builder->animator = animator;
    builder->quads = quads;
    if (quads)
        quads_make_tables(quads, level->colours);
    palette_set(&builder->albedo, level->colours->texel, false);
    for (int half = 0; half < 2; half++)
        for (int i = 0; i < EXPOSURE_SIZE; i++)
            builder->curves[half][i] = ditherable(level->colours->exposure[i] >> half);
    for (int y = 0; y < DITHER_ROWS; y++)
        for (int x = 0; x < DITHER_PITCH; x++)
            builder->dither[y][x] = (2 * bayer[y % 4][x % 4] - 15) * DITHER_REACH * SHADE_ONE / 16;
    return builder;
}

void surface_builder_begin_frame(SurfaceBuilder *builder, const View *view, Lightmaps *lightmaps)
{
    builder->lightmaps = lightmaps;
    lightmaps_follow_movers(lightmaps, view);
    builder->mover_positions = view->mover_positions;
    builder->mode = view->mode;
    builder->animator.milliseconds = view->milliseconds;
    builder->sky_version += __builtin_memcmp(&builder->sky, &view->sky, sizeof view->sky) != 0;
    builder->sky = view->sky;
    dynamic_lamps_follow(builder->dynamic_lamps, view);
}

const DynamicLamps *surface_builder_dynamic_lamps(const SurfaceBuilder *builder)
{
    return builder->dynamic_lamps;
}

static uint32_t texture_of(const SurfaceBuilder *builder, const Surface *surface)
{
    return level_surface_texture(builder->level, surface, builder->mover_positions);
}

TexelVersion surface_builder_version(SurfaceBuilder *builder, uint32_t surface, int32_t mip)
{
    bool is_dome = builder->level->surfaces[surface].kind == SURFACE_DOME;
    return (TexelVersion){
        lightmaps_surface_version(builder->lightmaps, surface) * VIEW_MODE_COUNT + builder->mode,
        is_dome ? builder->sky_version : dynamic_lamps_version(builder->dynamic_lamps, surface),
        animator_prepare(&builder->animator,
                         texture_of(builder, &builder->level->surfaces[surface]), mip)};
}

static inline uint32_t pack_shades(uint32_t red, uint32_t green, uint32_t blue)
{
    return red << 16 | green << 8 | blue |
           (red != green || red != blue ? 1U << SHADE_TINTED_SHIFT : 0);
}

static inline uint32_t exposed(const uint8_t *curve, int32_t light)
{
    if (__builtin_expect((uint32_t)light >= EXPOSURE_SIZE, 0))
        return curve[light < 0 ? 0 : EXPOSURE_SIZE - 1];
    return curve[light];
}

/* Turns `samples` of `light`, which has `bits` fraction bits, into packed shades. */
KERNEL_STEP void expose_samples(const uint8_t *curve, const int32_t (*light)[3], int32_t columns,
                                int bits, Rect samples, uint32_t *shades)
{
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        const int32_t(*sample)[3] = &light[row * columns + samples.left];
        uint32_t *shade = &shades[row * SHADE_PITCH + samples.left];
        for (const uint32_t *end = shade + (samples.right - samples.left); shade < end; sample++)
            *shade++ = pack_shades(exposed(curve, (*sample)[0] >> bits),
                                   exposed(curve, (*sample)[1] >> bits),
                                   exposed(curve, (*sample)[2] >> bits));
    }
}

/* Baked light and dynamic light are added, and then go through the exposure curve. */
static void expose(const SurfaceBuilder *builder, uint32_t index, const LightTotal *totals,
                   Rect samples, uint32_t *shades)
{
    const uint8_t *curve = builder->curves[builder->mode == VIEW_LIGHT];
    const int32_t columns = surface_sample_columns(&builder->level->surfaces[index]);
    const int32_t(*baked)[3] = (const void *)totals;
    if (!dynamic_lamps_version(builder->dynamic_lamps, index)) {
        expose_samples(curve, baked, columns, TOTAL_FRACTION_BITS, samples, shades);
        return;
    }
    int32_t light[SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT][3];
    for (int32_t row = samples.top; row < samples.bottom; row++)
        for (int32_t i = row * columns + samples.left; i < row * columns + samples.right; i++)
            for (int c = 0; c < 3; c++)
                light[i][c] = baked[i][c] >> TOTAL_FRACTION_BITS;
    dynamic_lamps_add_light(builder->dynamic_lamps, index, samples, light, columns);
    expose_samples(curve, light, columns, 0, samples, shades);
}

/* The shades of a surface that lamps do not light. Without a `sky` it shows as it was painted. */
static void shade_evenly(const Surface *surface, const Sky *sky, Rect samples, uint32_t *shades)
{
    const SampleGrid grid = sky ? grid_make(surface, (Vector){0}) : (SampleGrid){0};
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        for (int32_t column = samples.left; column < samples.right; column++) {
            int32_t sample[3] = {SHADE_PLAIN, SHADE_PLAIN, SHADE_PLAIN};
            if (sky)
                sky_shades(sky, grid_position(&grid, column, row), sample);
            shades[row * SHADE_PITCH + column] =
                pack_shades(ditherable(sample[0]), ditherable(sample[1]), ditherable(sample[2]));
        }
    }
}

static void use_texture(LightingJob *job, const SurfaceBuilder *builder, const Surface *surface,
                        int32_t mip)
{
    const Texture *texture = &builder->level->textures[surface->texture];
    job->texture = animator_texels(&builder->animator, texture_of(builder, surface), mip);
    job->texture_width = texture->width >> mip;
    job->texture_height = texture->height >> mip;
    job->texture_x = surface->texel_x >> mip;
    job->texture_y = surface->texel_y >> mip;
}

static const Sky *sky_on(const SurfaceBuilder *builder, const Surface *surface)
{
    const Sky *sky = &builder->sky;
    bool tinted =
        sky->all[0] | sky->all[1] | sky->all[2] | sky->at_sun[0] | sky->at_sun[1] | sky->at_sun[2];
    return tinted && surface->kind == SURFACE_DOME && builder->mode != VIEW_UNLIT ? sky : NULL;
}

/* The samples that are needed to light `texels`, widened to aligned runs of `grain` texels. */
static Rect samples_for(Rect texels, int32_t grain, int shift, const Surface *surface)
{
    return (Rect){
        (texels.left & -grain) >> shift, texels.top >> shift,
        int_min((((texels.right - 1) | (grain - 1)) >> shift) + 2, surface_sample_columns(surface)),
        ((texels.bottom - 1) >> shift) + 2};
}

/* Pads each row of shades, since a kernel's last lanes may be past the surface's edge. */
static void repeat_last_column(uint32_t *shades, Rect samples, int shift)
{
    for (int32_t row = samples.top; row < samples.bottom; row++) {
        uint32_t *end = &shades[row * SHADE_PITCH + samples.right];
        for (int32_t i = 0; i <= LIGHTING_GRAIN >> shift; i++)
            end[i] = end[-1];
    }
}

void surface_builder_run(const SurfaceBuilder *builder, uint8_t *texels, const SurfaceBuild *build)
{
    static const int32_t no_dither[DITHER_ROWS][DITHER_PITCH];
    static const uint8_t white[LIGHTING_GRAIN * LIGHTING_GRAIN]; /* all WHITE_TEXEL */
    const Level *level = builder->level;
    const Surface *surface = &level->surfaces[build->surface];
    const bool lit = surface->kind == SURFACE_LIT && builder->mode != VIEW_UNLIT;
    const LightTotal *totals = lit ? lightmaps_totals(builder->lightmaps, build->surface) : NULL;
    const Sky *sky = sky_on(builder, surface);

    uint32_t shades[SAMPLE_SIDE_LIMIT * SHADE_PITCH];
    uint8_t *const target = texels + build->first_texel;
    LightingJob job = {.texels = target,
                       .texture = white,
                       .texture_width = LIGHTING_GRAIN,
                       .texture_height = LIGHTING_GRAIN,
                       .shades = shades,
                       .shift = surface->light_shift - build->mip,
                       .dither = lit || sky ? builder->dither[0] : no_dither[0],
                       .albedo = &builder->albedo,
                       .colours = level->colours};
    if (!lit || builder->mode != VIEW_LIGHT)
        use_texture(&job, builder, surface, build->mip);

    /* What is wanted but not kept is up to four rectangles: above, beside and below. */
    const bool in_quads = builder->quads && !surface->has_holes && quads_fit(&job);
    const Rect all = build->wanted;
    const Rect kept =
        rect_is_empty(build->kept) ? (Rect){all.left, all.top, all.right, all.top} : build->kept;
    const Rect parts[] = {{all.left, all.top, all.right, kept.top},
                          {all.left, kept.top, kept.left, kept.bottom},
                          {kept.right, kept.top, all.right, kept.bottom},
                          {all.left, kept.bottom, all.right, all.bottom}};
    for (int i = 0; i < 4; i++) {
        if (rect_is_empty(parts[i]))
            continue;
        Rect samples = samples_for(parts[i], in_quads ? 2 : LIGHTING_GRAIN, job.shift, surface);
        if (lit)
            expose(builder, build->surface, totals, samples, shades);
        else
            shade_evenly(surface, sky, samples, shades);
        if (in_quads) {
            quads_light(builder->quads, &job, parts[i]);
        } else {
            repeat_last_column(shades, samples, job.shift);
            builder->kernel->light_texels(&job, parts[i]);
        }
    }
}
