#include "data/bake/colour/screen_palette.h"

#include "data/bake/colour/nearest_colour.h"
#include "data/bake/colour/quantizer.h"
#include "data/bake/mesh/masters.h"
#include "data/level/daylight.h"
#include "data/math/hash.h"

enum {
    SITES = 8192, /* light samples of the level at which colours are collected */
    TEXELS_A_SITE = 4,
    TEXELS_A_TEXTURE = 64,
    HUES = 6,
    DIM = 8,          /* a light total too faint to have a hue, or to be missed */
    EYE_CATCHING = 4, /* how much more a mesh is looked at than a wall of its size */
    MESH_WEIGHT_MOST = 3,
    /* Units a side; a texture that covers more, such as a sea, is mostly far off. */
    WIDEST_TEXTURE = 2048,
    /* Units a side; a master that covers more, such as hills, is mostly far off. */
    WIDEST_MASTER = 160,
    SLIGHT_GRAIN = 10, /* the step between texels, of 255, that starts to hide a wrong colour */
};

/* How much each kind of colour counts, beside 1 for the level as it is lit. */
#define WEIGHT_DIMMED 0.04F  /* with lamps turned down or up */
#define WEIGHT_TINTED 0.005F /* with lamps of any hue */
#define WEIGHT_SWITCHED 0.5F /* with the lamps on that start off */
#define WEIGHT_OTHER_HOURS 0.2F
#define WEIGHT_SKY 2.5F         /* the sky's texels are large, and its gradients gentle */
#define WEIGHT_EVENING_SKY 7.0F /* multiplies WEIGHT_OTHER_HOURS for the sky */
#define WEIGHT_FOGGED 0.1F
#define WEIGHT_FOGGED_MESH 0.7F /* hills are seldom seen but through fog */
#define WEIGHT_RARE 3.0F /* extra, under light whose hue is RARE_HUE or more from the usual */
#define RARE_HUE 0.2
#define WEIGHT_WHITE 0.01F /* white under the level's light, for `view light` */
#define WEIGHT_UNLIT 0.03F
#define WEIGHT_GREYS 0.01F
#define WEIGHT_EACH_GLOW 0.002F /* glowing texels are few, but draw the eye */

static const Rgb INKS[INK_COUNT] = {[INK_BLACK] = {0, 0, 0},
                                    [INK_WHITE] = {255, 255, 255},
                                    [INK_GREY] = {150, 150, 150},
                                    [INK_AMBER] = {255, 184, 64}};
static const int PLAIN[3] = {SHADE_PLAIN, SHADE_PLAIN, SHADE_PLAIN};

/* The other hours at which the level is sampled: night, dawn and dusk. */
static const double HOURS[] = {0, 2, 5.3, 6, 6.5, 7.2, 16.5, 17.3, 17.8, 18.3};
enum { OTHER_HOURS = sizeof HOURS / sizeof *HOURS };

/* The colours of the day and of every lamp at one hour. */
typedef struct LampSetting {
    Daylight light;
    Point *lamp_colours; /* by lamp; 1 is full strength */
} LampSetting;

/* A light sample, and its total as the level starts. */
typedef struct PaletteSite {
    const Surface *surface;
    int column, row;
    Point total;
} PaletteSite;

typedef struct ColourSampler {
    const Draft *draft;
    Quantizer quantizer;
    uint32_t draws;
    LampSetting settings[1 + OTHER_HOURS]; /* the starting hour, and then each of HOURS */
    LampSetting switched;                  /* the starting hour, with every lamp on */
} ColourSampler;

/* A pseudo-random number below `limit`. The sequence is fixed, so that bakes repeat exactly. */
static int random_below(ColourSampler *sampler, int limit)
{
    sampler->draws++;
    return (int)((uint64_t)hash_bytes(0, &sampler->draws, sizeof sampler->draws) * limit >> 32);
}

Rgb shaded_texel(const Colours *colours, int texel, const int shade[3])
{
    Rgb colour = colours->texel[texel];
    if (texel >= (int)colours->first_glowing)
        return colour;
    return (Rgb){int_min((colour.red * shade[0] + SHADE_PLAIN / 2) / SHADE_PLAIN, 255),
                 int_min((colour.green * shade[1] + SHADE_PLAIN / 2) / SHADE_PLAIN, 255),
                 int_min((colour.blue * shade[2] + SHADE_PLAIN / 2) / SHADE_PLAIN, 255)};
}

/* Adds a colour, and in a level with fog, that colour from some way off. */
static void add_seen(ColourSampler *sampler, Rgb colour, float weight, float fogged)
{
    const LevelHeader *header = sampler->draft->header;
    quantizer_add(&sampler->quantizer, colour, weight);
    if (header->fog || header->horizon) {
        Rgb fog = header->fog_colour;
        int part = random_below(sampler, 101);
        quantizer_add(&sampler->quantizer,
                      (Rgb){colour.red + (fog.red - colour.red) * part / 100,
                            colour.green + (fog.green - colour.green) * part / 100,
                            colour.blue + (fog.blue - colour.blue) * part / 100},
                      weight * fogged);
    }
}

static void add_texel(ColourSampler *sampler, int texture, const int shade[3], float weight)
{
    const Draft *draft = sampler->draft;
    const Texture *stored = &draft->textures[texture];
    /* Mips are seen as much as the full-size texture is, so the texel may be from any. */
    int texel = draft->texels[stored->first_texel +
                              random_below(sampler, (int)texture_mip_offset(stored, MIP_COUNT))];
    add_seen(sampler, shaded_texel(draft->colours, texel, shade), weight, WEIGHT_FOGGED);
}

/* Red, yellow, green, cyan, blue and magenta. */
static const Point PURE_HUES[HUES] = {{{1, 0, 0}}, {{1, 1, 0}}, {{0, 1, 0}},
                                      {{0, 1, 1}}, {{0, 0, 1}}, {{1, 0, 1}}};

static LampSetting lamp_setting_at(const Draft *draft, double hours, bool all_on)
{
    LampSetting setting = {
        daylight_at((Fixed16)(hours * FIXED16_ONE), (int32_t)draft->header->hour),
        ZEROS_FOR(draft->lamps, Point)};
    Point *colours = setting.lamp_colours;
    FOR_EACH (lamp, draft->lamps) {
        Point colour = {0};
        for (int c = 0; c < 3 && (all_on || !lamp->starts_off); c++)
            colour.axis[c] = (double)lamp->colour[c] *
                             daylight_lamp_factor(&setting.light, lamp, c) /
                             (COLOUR_ONE * COLOUR_ONE);
        if (lamp->kind != LAMP_BOUNCE)
            colours[lamp - draft->lamps] = colour;
        colours[lamp->bounce_lamp] =
            point_along(colours[lamp->bounce_lamp], colour, (double)lamp->share / SHARE_ONE);
    }
    return setting;
}

/* What is left of a colour after a KIN entry's gates, with every door half open. */
static Point gated(const Draft *draft, const Kin *kin, Point colour)
{
    for (int next = kin->gate; next; next = draft->gates[next - 1].next) {
        const Gate *gate = &draft->gates[next - 1];
        const Mover *mover = &draft->movers[gate->mover];
        for (int c = 0; c < 3; c++)
            colour.axis[c] *= mover->kind == MOVER_GLASS
                                  ? mover_passes(mover, mover->transmission, c) / 256.0
                                  : (double)gate->passed[GATE_STOPS / 2] / GATE_OPEN;
    }
    return colour;
}

/* The light total at a sample with every door half open. Coarse entries are read at the node before
 * the sample, and not blended. */
static Point total_at(const ColourSampler *sampler, const LampSetting *setting,
                      const Surface *surface, int column, int row)
{
    Point total = {0};
    for (uint32_t i = 0; i < surface->kin_count; i++) {
        const Kin *kin = &sampler->draft->kins[surface->first_kin + i];
        int step = kin->is_coarse ? NODE_STEP : 1;
        int x = column / step - kin->column, y = row / step - kin->row;
        if (x < 0 || x >= kin->columns || y < 0 || y >= kin->rows)
            continue;
        total = point_along(total, gated(sampler->draft, kin, setting->lamp_colours[kin->lamp]),
                            sampler->draft->strengths[kin->first_strength + y * kin->columns + x] *
                                (double)kin->gain / KIN_GAIN_ONE);
    }
    return total;
}

static void expose(const Colours *colours, Point total, int shade[3])
{
    for (int c = 0; c < 3; c++)
        shade[c] = colours->exposure[(int)fmin(fmax(total.axis[c], 0), EXPOSURE_SIZE - 1)];
}

/* Each channel's share of a light. */
static Point hue_of(Point total)
{
    Point light =
        point_make(fmax(total.x, 0) + DIM, fmax(total.y, 0) + DIM, fmax(total.z, 0) + DIM);
    return point_scale(light, 1 / (light.x + light.y + light.z));
}

static void add_other_hour(ColourSampler *sampler, const PaletteSite *site)
{
    const LampSetting *setting = &sampler->settings[1 + random_below(sampler, OTHER_HOURS)];
    int shade[3];
    float weight = WEIGHT_OTHER_HOURS / (SITES * TEXELS_A_SITE);
    if (site->surface->kind == SURFACE_DOME) {
        weight *= WEIGHT_EVENING_SKY;
        double glow = pow(random_below(sampler, 100) / 100.0, 4);
        for (int c = 0; c < 3; c++)
            shade[c] =
                (int)fmax(setting->light.of[DAY_DOME][c] + glow * setting->light.of[DAY_GLOW][c],
                          0) *
                SHADE_PLAIN / COLOUR_ONE;
    } else {
        Point total = total_at(sampler, setting, site->surface, site->column, site->row);
        if (point_length(point_subtract(total, site->total)) < DIM)
            return;
        expose(sampler->draft->colours, total, shade);
    }
    for (int i = 0; i < TEXELS_A_SITE; i++)
        add_texel(sampler, site->surface->texture, shade, weight);
}

/* Adds a site's colours with its lamps turned up or down, with them tinted, and as `view light`
 * shows it. */
static void add_variants(ColourSampler *sampler, const PaletteSite *site)
{
    const Colours *colours = sampler->draft->colours;
    const Point total = site->total;
    int shade[3];
    expose(colours, point_scale(total, random_below(sampler, 150) / 100.0), shade);
    add_texel(sampler, site->surface->texture, shade, WEIGHT_DIMMED / SITES);

    double part = fmin(random_below(sampler, 150) / 100.0, 1);
    double peak = fmax(total.x, fmax(total.y, total.z));
    expose(colours,
           point_along(point_scale(total, 1 - part), PURE_HUES[random_below(sampler, HUES)],
                       part * peak),
           shade);
    add_texel(sampler, site->surface->texture, shade, WEIGHT_TINTED / SITES);
    expose(colours, total, shade);
    quantizer_add(&sampler->quantizer, (Rgb){shade[0], shade[1], shade[2]}, WEIGHT_WHITE / SITES);
}

/* Adds texels of a surface under a light total. A pool of coloured light is small, but draws the
 * eye, and shows every gap in the palette as a hard edge. So a site counts for more the farther its
 * light's hue is from the usual. */
static void add_lit(ColourSampler *sampler, const Surface *surface, Point total, Point usual_hue,
                    float weight)
{
    int shade[3];
    expose(sampler->draft->colours, total, shade);
    double rarity = point_length(point_subtract(hue_of(total), usual_hue)) / RARE_HUE;
    weight *= 1 + WEIGHT_RARE * (float)fmin(rarity * rarity, 1);
    for (int i = 0; i < TEXELS_A_SITE; i++)
        add_texel(sampler, surface->texture, shade, weight);
}

static void add_site(ColourSampler *sampler, const PaletteSite *site, Point usual_hue)
{
    const Surface *surface = site->surface;
    const float weight = 1.0F / (SITES * TEXELS_A_SITE);
    if (surface->kind == SURFACE_LIT)
        add_variants(sampler, site);
    if (surface->kind != SURFACE_UNSHADED)
        add_other_hour(sampler, site);
    if (surface->kind != SURFACE_LIT) {
        for (int i = 0; i < TEXELS_A_SITE; i++)
            add_texel(sampler, surface->texture, PLAIN,
                      surface->kind == SURFACE_DOME ? weight * WEIGHT_SKY : weight);
        return;
    }
    add_lit(sampler, surface, site->total, usual_hue, weight);
    Point switched = total_at(sampler, &sampler->switched, surface, site->column, site->row);
    if (point_length(point_subtract(switched, site->total)) >= DIM)
        add_lit(sampler, surface, switched, usual_hue, weight * WEIGHT_SWITCHED);
}

static PaletteSite site_on(ColourSampler *sampler, const Surface *surface)
{
    PaletteSite site = {.surface = surface,
                        .column = random_below(sampler, surface_sample_columns(surface))};
    site.row = random_below(sampler, surface_sample_rows(surface));
    site.total = total_at(sampler, sampler->settings, surface, site.column, site.row);
    return site;
}

/* A texel somewhere near a vertex. */
static Rgb texel_near(ColourSampler *sampler, const Instance *instance, const MeshPart *part,
                      int vertex)
{
    enum { NEAR = 16 };
    const Draft *draft = sampler->draft;
    bool is_mirror = instance->shading_mode == SHADING_MIRROR;
    if (!is_mirror && part->texture == NO_TEXTURE)
        return draft->colours->texel[WHITE_TEXEL];
    const Texture *texture = &draft->textures[is_mirror ? instance->environment : part->texture];
    uint32_t at[2];
    for (int i = 0; i < 2; i++) {
        int size = i ? texture->height : texture->width;
        uint32_t own = part_row(draft->vertex_words, part, VERTEX_U + i)[vertex] >> MESH_TEXEL_BITS;
        at[i] = (own + random_below(sampler, is_mirror ? size : NEAR) - NEAR / 2) % size;
    }
    return draft->colours
        ->texel[draft->texels[texture->first_texel + at[1] * texture->width + at[0]]];
}

/* Adds the lit colour at a random vertex of an instance. An instance that is lit by probes may be
 * anywhere, so it is tried under a random probe. */
static void add_vertex(ColourSampler *sampler, const Instance *instance)
{
    const Draft *draft = sampler->draft;
    const Master *master = &draft->masters[instance->master];
    int index = random_below(sampler, (int)master->part_count),
        shade[3] = {SHADE_PLAIN, SHADE_PLAIN, SHADE_PLAIN};
    const MeshPart *part = &draft->parts[master->first_part + index];
    int vertex = random_below(sampler, part->lods[0].vertex_count);
    if (shading_takes_light(instance->shading_mode) && draft->probes) {
        bool has_own = instance->lit_surfaces;
        const Surface *surface =
            &draft->surfaces[has_own ? instance->lit_surfaces - 1 + index
                                     : draft->probes[random_below(sampler, COUNT(draft->probes))]
                                           .surface];
        int sample = has_own ? vertex : random_below(sampler, PROBE_SAMPLES),
            columns = surface_sample_columns(surface);
        Point total =
            total_at(sampler, sampler->settings, surface, sample % columns, sample / columns);
        expose(
            draft->colours,
            point_scale(total, random_below(sampler, 4) ? 1 : random_below(sampler, 130) / 100.0),
            shade);
    }
    Rgb texel = texel_near(sampler, instance, part, vertex);
    uint32_t tint = part_row(draft->vertex_words, part, VERTEX_COLOUR)[vertex]; /* 0xRRGGBB */
    int channels[3] = {texel.red, texel.green, texel.blue};
    for (int c = 0; c < 3; c++)
        channels[c] = int_min(
            channels[c] * (int)(tint >> (16 - 8 * c) & 255) * shade[c] / (255 * SHADE_PLAIN), 255);
    add_seen(sampler, (Rgb){channels[0], channels[1], channels[2]}, 1.0F / SITES,
             WEIGHT_FOGGED_MESH);
}

static double area_of(const Instance *instance)
{
    Vector size = vector_subtract(instance->bounds.high, instance->bounds.low);
    return ((double)size.x * size.y + (double)size.y * size.z + (double)size.z * size.x) /
           FIXED16_ONE / FIXED16_ONE;
}

/* Adds the colours of meshes, weighing each master by area as a texture is. `level` is the total
 * prominence of the level's surfaces. */
static void add_instances(ColourSampler *sampler, double level)
{
    const Draft *draft = sampler->draft;
    double *by_master = ZEROS_FOR(draft->masters, double), whole = 0, passed = 0;
    FOR_EACH (instance, draft->instances)
        by_master[instance->master] += area_of(instance);
    for (int i = 0; i < COUNT(draft->masters); i++) {
        double prominence = fmin(sqrt(by_master[i]), WIDEST_MASTER);
        whole += prominence;
        by_master[i] = prominence / (by_master[i] + 1);
    }
    double wanted = SITES * fmin(EYE_CATCHING * whole / (level + 1), MESH_WEIGHT_MOST);
    int added = 0;
    FOR_EACH (instance, draft->instances)
        for (passed += area_of(instance) * by_master[instance->master];
             added * whole < passed * wanted; added++)
            add_vertex(sampler, instance);
    free(by_master);
}

/* How smooth a texture is for its brightness, from 0 to 1. A smooth, pale one shows each step
 * between palette colours as an edge. */
static double smoothness(const Draft *draft, const Texture *texture)
{
    const uint8_t *texels = &draft->texels[texture->first_texel + texture_mip_offset(texture, 1)];
    const int count = texture->width * texture->height / 4;
    double steps = 0, values = 1;
    for (int i = 1; i < count; i++) {
        int green = draft->colours->texel[texels[i]].green;
        steps += int_abs(green - draft->colours->texel[texels[i - 1]].green);
        values += green;
    }
    return SLIGHT_GRAIN / (SLIGHT_GRAIN + UINT8_MAX * steps / values);
}

/* How much each surface is likely to be noticed, as an stb_ds array. That goes by its area, but
 * less so for a texture that covers a great deal. */
static double *find_prominence(const Draft *draft)
{
    bool shows_sky = !draft->header->sealed;
    FOR_EACH (surface, draft->surfaces)
        shows_sky |= surface->kind == SURFACE_SKY;
    double *shares = NULL, *by_texture = ZEROS_FOR(draft->textures, double);
    for (int i = 0; i < COUNT(draft->surfaces); i++) {
        const BakeSurface *bake_surface = &draft->bake_surfaces[i];
        bool is_seen =
            draft->surfaces[i].kind != SURFACE_SKY && (bake_surface->brush >= 0 || shows_sky);
        arrput(shares, is_seen ? point_length(polygon_area_normal(&bake_surface->polygon)) : 0);
        by_texture[draft->surfaces[i].texture] += shares[i];
    }
    for (int i = 0; i < COUNT(draft->textures); i++)
        by_texture[i] = smoothness(draft, &draft->textures[i]) *
                        fmin(sqrt(by_texture[i]), WIDEST_TEXTURE) / (by_texture[i] + 1);
    for (int i = 0; i < COUNT(shares); i++)
        shares[i] *= by_texture[draft->surfaces[i].texture];
    free(by_texture);
    return shares;
}

/* Adds the colours of the level's surfaces, at SITES sites that are shared out by prominence, and
 * then those of its meshes. */
static void add_level(ColourSampler *sampler)
{
    double *shares = find_prominence(sampler->draft), whole = 0, passed = 0;
    FOR_EACH (share, shares)
        whole += *share;
    PaletteSite *sites = NULL;
    Point hues = {0};
    for (int i = 0; i < COUNT(shares); i++)
        for (passed += shares[i]; (COUNT(sites) + 0.5) * whole < passed * SITES;) {
            arrput(sites, site_on(sampler, &sampler->draft->surfaces[i]));
            hues = point_add(hues, hue_of(arrlast(sites).total));
        }
    FOR_EACH (site, sites)
        add_site(sampler, site, point_scale(hues, 1.0 / COUNT(sites)));
    arrfree(sites);
    add_instances(sampler, whole);
    arrfree(shares);
}

/* Adds to `colours` the steps of a short ramp of each hue. Returns how many colours it then has. */
static int add_hues(Rgb *colours, int count)
{
    static const int STEPS[] = {36, 72, 130, 220};
    for (int hue = 0; hue < HUES; hue++)
        for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
            Point pure = PURE_HUES[hue], pale = {{0.15, 0.15, 0.15}};
            Point colour = point_scale(point_along(pale, pure, 0.85), STEPS[i]);
            colours[count++] = (Rgb){colour.x, colour.y, colour.z};
        }
    return count;
}

/* Fills the RGB cube, and then gives each cell that the level uses the entry nearest to the level's
 * own colour there. In the dark a cell spans colours that look far apart, and the level's are
 * seldom at its middle. */
static void fill_cube(Colours *colours, const Quantizer *quantizer)
{
    OklabPalette screen = oklab_palette_of(colours->screen, CLEAR_PIXEL);
    oklab_palette_fill_cube(&screen, colours->cube);
    FOR_EACH (bin, quantizer->bins) {
        int nearest = oklab_palette_nearest(&screen, bin->colour);
        if (oklab_square_distance(oklab_palette_get(&screen, nearest), bin->colour) <
            VISIBLE_COLOUR_ERROR * VISIBLE_COLOUR_ERROR)
            colours->cube[bin->cell] = (uint8_t)nearest;
    }
}

void screen_palette_choose(Draft *draft)
{
    ColourSampler sampler = {.draft = draft};
    for (int i = 0; i <= OTHER_HOURS; i++)
        sampler.settings[i] = lamp_setting_at(draft, i ? HOURS[i - 1] : draft->header->hour, false);
    sampler.switched = lamp_setting_at(draft, draft->header->hour, true);
    add_level(&sampler);
    int textures = COUNT(draft->textures);
    for (int i = 0; i < textures * TEXELS_A_TEXTURE; i++)
        add_texel(&sampler, i % textures, PLAIN,
                  WEIGHT_UNLIT / (float)(textures * TEXELS_A_TEXTURE));
    for (int grey = 0; grey < 256; grey++)
        quantizer_add(&sampler.quantizer, (Rgb){grey, grey, grey}, WEIGHT_GREYS / 256);
    for (uint32_t texel = draft->colours->first_glowing; texel < CLEAR_TEXEL; texel++)
        quantizer_add(&sampler.quantizer, draft->colours->texel[texel], WEIGHT_EACH_GLOW);
    for (int i = 0; i <= OTHER_HOURS; i++)
        free(sampler.settings[i].lamp_colours);
    free(sampler.switched.lamp_colours);

    Rgb *screen = memcpy(draft->colours->screen, INKS, sizeof INKS);
    quantizer_fit(&sampler.quantizer, screen, add_hues(screen, INK_COUNT), CLEAR_PIXEL);
    screen[CLEAR_PIXEL] = draft->colours->texel[CLEAR_TEXEL];
    fill_cube(draft->colours, &sampler.quantizer);
    quantizer_free(&sampler.quantizer);
}
