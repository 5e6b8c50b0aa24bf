#include "render/air/flares.h"

#include "render/clip.h"

enum { PROBES = 9, FITTING = 12 }; /* a lamp shows through this many units of its own fitting */

/* The glow, its core, and the ghosts that lie on the line through the middle of the screen. */
static const struct {
    int8_t along;   /* sixteenths of the way from the middle to the source */
    uint8_t radius; /* in 256ths of the screen's height */
    uint8_t amount;
} SPRITES[] = {{16, 44, 56}, {16, 11, 255}, {7, 6, 24}, {-5, 11, 16}, {-11, 5, 28}};

void flares_begin(Flares *flares, const View *view, const Camera *camera)
{
    flares->screen = camera->screen;
    flares->count = 0;
    for (int32_t i = 0; i < view->flare_count; i++) {
        const Flare *flare = &view->flares[i];
        Vector point = flare->in_sky
                           ? matrix_direction(&camera->to_clip, flare->position)
                           : matrix_point(&camera->to_clip, view_confine_position(flare->position));
        Dot dot;
        if (flare->strength > 0 && clip_point(camera, point, &dot))
            flares->glares[flares->count++] =
                (Glare){pixel_from(dot.x), pixel_from(dot.y),
                        flare->in_sky ? INT32_MAX : camera_depth(camera, point.z),
                        int_min(flare->strength, FIXED16_ONE), 0};
    }
}

static const Sight *sight_at(const Patches *patches, const Sight *sights, int32_t x, int32_t y)
{
    for (int32_t i = patches->first[y >> BAND_HEIGHT_BITS]; i != NO_PATCH;
         i = patches->patches[i].next) {
        const Patch *patch = &patches->patches[i];
        const int32_t row = y % BAND_HEIGHT;
        if (!rect_contains(sights[patch->sight].rect, (Rect){x, y, x + 1, y + 1}))
            continue;
        for (int32_t span = patch->first_span; span < patch->end_span; span++)
            if (patches->spans[span].row == row && patches->spans[span].left <= x &&
                patches->spans[span].right > x)
                return &sights[patch->sight];
        for (int32_t tile = patch->first_tile;
             !patches->span_count && tile < patch->first_tile + patch->tile_count; tile++)
            if (patches->columns[tile] == x >> TILE_WIDTH_BITS &&
                patches->tiles[tile].rows[row] >> x % TILE_WIDTH & 1)
                return &sights[patch->sight];
    }
    return NULL;
}

/* Returns false if it is off the screen. */
static bool place_probe(const Flares *flares, const Glare *glare, int32_t probe, Dot *pixel)
{
    const int32_t spacing = flares->screen.bottom / 160 + 1;
    *pixel = (Dot){glare->x + (probe % 3 - 1) * spacing, glare->y + (probe / 3 - 1) * spacing};
    return rect_contains(flares->screen, (Rect){pixel->x, pixel->y, pixel->x + 1, pixel->y + 1});
}

void flares_probe(Flares *flares, const Patches *patches, const Sight *sights)
{
    for (Glare *glare = flares->glares; glare < flares->glares + flares->count; glare++) {
        for (int32_t i = 0; i < PROBES; i++) {
            Dot at;
            const Sight *sight =
                place_probe(flares, glare, i, &at) ? sight_at(patches, sights, at.x, at.y) : NULL;
            if (sight && sight->ink == TEXTURED &&
                (sight->is_dome || sight_depth_at(sight, at.x, at.y) >= glare->depth - FITTING))
                glare->seen |= 1U << i;
        }
    }
}

void flares_probe_meshes(Flares *flares, const Depth *depth, const Camera *camera)
{
    for (Glare *glare = flares->glares; glare < flares->glares + flares->count; glare++) {
        for (int32_t i = 0; i < PROBES; i++) {
            Dot at;
            if (place_probe(flares, glare, i, &at) &&
                depth_has_mesh(depth, camera, at.x, at.y, glare->depth - FITTING))
                glare->seen &= ~(1U << i);
        }
    }
}

/* Its amount falls from `most` in the middle as (1 - r^2)^3. */
static void draw_sprite(const Band *band, const Fade *fade, Rect screen, Dot centre, int32_t radius,
                        int32_t most)
{
    Rect rect = rect_intersection(
        screen, (Rect){centre.x - radius, int_max(centre.y - radius, band->top), centre.x + radius,
                       int_min(centre.y + radius, band->top + BAND_HEIGHT)});
    const int32_t scale = (1 << 28) / (radius * radius);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        uint8_t *pixels = band->pixels + (y - band->top) * band->pitch;
        int32_t room = radius * radius - (y - centre.y) * (y - centre.y);
        for (int32_t x = rect.left; x < rect.right; x++) {
            int32_t inside = (room - (x - centre.x) * (x - centre.x)) * scale >> 20;
            if (inside > 0)
                pixels[x] =
                    fade_row(fade, int_min((inside * inside * inside >> 8) * most >> 16, FADE_FULL),
                             x, y)[pixels[x]];
        }
    }
}

void flares_draw(const Flares *flares, const Fade *fade, const Band *band)
{
    const Dot middle = {flares->screen.right / 2, flares->screen.bottom / 2};
    for (const Glare *glare = flares->glares; glare < flares->glares + flares->count; glare++) {
        int32_t strength = glare->strength / PROBES * __builtin_popcount(glare->seen);
        for (size_t i = 0; strength && i < sizeof SPRITES / sizeof *SPRITES; i++) {
            Dot centre = {middle.x + (glare->x - middle.x) * SPRITES[i].along / 16,
                          middle.y + (glare->y - middle.y) * SPRITES[i].along / 16};
            int32_t radius = fixed_multiply(flares->screen.bottom * SPRITES[i].radius,
                                            (FIXED16_ONE + glare->strength) / 2, 24);
            draw_sprite(band, fade, flares->screen, centre, radius + 1,
                        fixed_multiply(SPRITES[i].amount, strength, 16));
        }
    }
}
