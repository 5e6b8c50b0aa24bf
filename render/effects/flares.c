#include "render/effects/flares.h"

#include "render/view/frustum_clip.h"

enum { PROBES = 9, DEPTH_BIAS = 12 }; /* a lamp shows through this many units of its own fitting */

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
        ScreenVertex on_screen;
        if (flare->strength > 0 && clip_point(camera, point, &on_screen))
            flares->list[flares->count++] =
                (ScreenFlare){pixel_from(on_screen.x), pixel_from(on_screen.y),
                              flare->in_sky ? INT32_MAX : camera_depth(camera, point.z),
                              int_min(flare->strength, FIXED16_ONE), 0};
    }
}

static const VisibleSurface *visible_at(const PatchList *patches, const VisibleSurface *visibles,
                                        int32_t x, int32_t y)
{
    for (int32_t i = patches->first[y >> BAND_HEIGHT_BITS]; i != NO_PATCH;
         i = patches->patches[i].next) {
        const ScreenPatch *patch = &patches->patches[i];
        const int32_t row = y % BAND_HEIGHT;
        if (!rect_contains(visibles[patch->visible].rect, (Rect){x, y, x + 1, y + 1}))
            continue;
        for (int32_t span = patch->first_span; span < patch->end_span; span++)
            if (patches->spans[span].row == row && patches->spans[span].left <= x &&
                patches->spans[span].right > x)
                return &visibles[patch->visible];
        for (int32_t tile = patch->first_tile;
             !patches->span_count && tile < patch->first_tile + patch->tile_count; tile++)
            if (patches->columns[tile] == x >> TILE_WIDTH_BITS &&
                patches->tiles[tile].rows[row] >> x % TILE_WIDTH & 1)
                return &visibles[patch->visible];
    }
    return NULL;
}

/* Returns false if it is off the screen. */
static bool place_probe(const Flares *flares, const ScreenFlare *flare, int32_t probe,
                        ScreenVertex *pixel)
{
    const int32_t spacing = flares->screen.bottom / 160 + 1;
    *pixel =
        (ScreenVertex){flare->x + (probe % 3 - 1) * spacing, flare->y + (probe / 3 - 1) * spacing};
    return rect_contains(flares->screen, (Rect){pixel->x, pixel->y, pixel->x + 1, pixel->y + 1});
}

void flares_probe(Flares *flares, const PatchList *patches, const VisibleSurface *visibles)
{
    for (ScreenFlare *flare = flares->list; flare < flares->list + flares->count; flare++) {
        for (int32_t i = 0; i < PROBES; i++) {
            ScreenVertex at;
            const VisibleSurface *visible = place_probe(flares, flare, i, &at)
                                                ? visible_at(patches, visibles, at.x, at.y)
                                                : NULL;
            if (visible && visible->ink == TEXTURED &&
                (visible->is_dome ||
                 visible_depth_at(visible, at.x, at.y) >= flare->depth - DEPTH_BIAS))
                flare->seen |= 1U << i;
        }
    }
}

void flares_probe_meshes(Flares *flares, const DepthBuffer *depth, const Camera *camera)
{
    for (ScreenFlare *flare = flares->list; flare < flares->list + flares->count; flare++) {
        for (int32_t i = 0; i < PROBES; i++) {
            ScreenVertex at;
            if (place_probe(flares, flare, i, &at) &&
                depth_has_mesh(depth, camera, at.x, at.y, flare->depth - DEPTH_BIAS))
                flare->seen &= ~(1U << i);
        }
    }
}

/* Its amount falls from `most` in the middle as (1 - r^2)^3. */
static void draw_sprite(const Band *band, const FadeTable *fade, Rect screen, ScreenVertex centre,
                        int32_t radius, int32_t most)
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

void flares_draw(const Flares *flares, const FadeTable *fade, const Band *band)
{
    const ScreenVertex middle = {flares->screen.right / 2, flares->screen.bottom / 2};
    for (const ScreenFlare *flare = flares->list; flare < flares->list + flares->count; flare++) {
        int32_t strength = flare->strength / PROBES * __builtin_popcount(flare->seen);
        for (size_t i = 0; strength && i < sizeof SPRITES / sizeof *SPRITES; i++) {
            ScreenVertex centre = {middle.x + (flare->x - middle.x) * SPRITES[i].along / 16,
                                   middle.y + (flare->y - middle.y) * SPRITES[i].along / 16};
            int32_t radius = fixed_multiply(flares->screen.bottom * SPRITES[i].radius,
                                            (FIXED16_ONE + flare->strength) / 2, 24);
            draw_sprite(band, fade, flares->screen, centre, radius + 1,
                        fixed_multiply(SPRITES[i].amount, strength, 16));
        }
    }
}
