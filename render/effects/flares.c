#include "render/effects/flares.h"

#include "render/view/frustum_clip.h"

enum {
    PROBES = 9,      /* the pixels that are tested, 3 x 3 */
    DEPTH_BIAS = 12, /* units; a lamp shows through this much of its own fitting */
};

typedef struct FlarePixel {
    int32_t x, y;
} FlarePixel;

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

/* The surface that a layer shows at a pixel, or NULL. */
static const VisibleSurface *visible_at(const PatchLayer *layer, int32_t x, int32_t y)
{
    const PatchList *patches = &layer->patches;
    for (int32_t i = patches->first[y >> BAND_HEIGHT_BITS]; i != NO_PATCH;
         i = patches->patches[i].next) {
        const ScreenPatch *patch = &patches->patches[i];
        const VisibleSurface *visible = &layer->visibles[patch->visible];
        if (rect_contains(visible->rect, (Rect){x, y, x + 1, y + 1}) &&
            layer->method->patch_has_pixel(patches, patch, x, y % BAND_HEIGHT))
            return visible;
    }
    return NULL;
}

/* Finds one of a flare's tested pixels. Returns false if that is off the screen. */
static bool place_probe(const Flares *flares, const ScreenFlare *flare, int32_t probe,
                        FlarePixel *pixel)
{
    const int32_t spacing = flares->screen.bottom / 160 + 1;
    *pixel =
        (FlarePixel){flare->x + (probe % 3 - 1) * spacing, flare->y + (probe / 3 - 1) * spacing};
    return rect_contains(flares->screen, (Rect){pixel->x, pixel->y, pixel->x + 1, pixel->y + 1});
}

void flares_probe(Flares *flares, const PatchLayer *layer)
{
    for (ScreenFlare *flare = flares->list; flare < flares->list + flares->count; flare++) {
        for (int32_t i = 0; i < PROBES; i++) {
            FlarePixel at;
            const VisibleSurface *visible =
                place_probe(flares, flare, i, &at) ? visible_at(layer, at.x, at.y) : NULL;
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
            FlarePixel at;
            if (place_probe(flares, flare, i, &at) &&
                depth_has_mesh(depth, camera, at.x, at.y, flare->depth - DEPTH_BIAS))
                flare->seen &= ~(1U << i);
        }
    }
}

/* Draws a disc whose amount of fade falls from `most` in the middle as (1 - r^2)^3. */
static void draw_sprite(const Band *band, const FadeTable *fade, Rect screen, FlarePixel centre,
                        int32_t radius, int32_t most)
{
    enum { SCALE_BITS = 28, INSIDE_BITS = 8 }; /* fraction bits of 1 / radius^2, and of 1 - r^2 */
    Rect rect = rect_intersection(
        screen, (Rect){centre.x - radius, int_max(centre.y - radius, band->top), centre.x + radius,
                       int_min(centre.y + radius, band->top + BAND_HEIGHT)});
    const int32_t scale = (1 << SCALE_BITS) / (radius * radius);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        uint8_t *pixels = band->pixels + (y - band->top) * band->pitch;
        int32_t room = radius * radius - (y - centre.y) * (y - centre.y);
        for (int32_t x = rect.left; x < rect.right; x++) {
            int32_t inside =
                (room - (x - centre.x) * (x - centre.x)) * scale >> (SCALE_BITS - INSIDE_BITS);
            if (inside > 0)
                pixels[x] = fade_row(
                    fade,
                    int_min((inside * inside * inside >> INSIDE_BITS) * most >> 2 * INSIDE_BITS,
                            FADE_FULL),
                    x, y)[pixels[x]];
        }
    }
}

void flares_draw(const Flares *flares, const FadeTable *fade, const Band *band)
{
    const FlarePixel middle = {flares->screen.right / 2, flares->screen.bottom / 2};
    for (const ScreenFlare *flare = flares->list; flare < flares->list + flares->count; flare++) {
        int32_t strength = flare->strength / PROBES * __builtin_popcount(flare->seen);
        for (size_t i = 0; strength && i < sizeof SPRITES / sizeof *SPRITES; i++) {
            FlarePixel centre = {middle.x + (flare->x - middle.x) * SPRITES[i].along / 16,
                                 middle.y + (flare->y - middle.y) * SPRITES[i].along / 16};
            int32_t radius = fixed_multiply(flares->screen.bottom * SPRITES[i].radius,
                                            (FIXED16_ONE + flare->strength) / 2, 24);
            draw_sprite(band, fade, flares->screen, centre, radius + 1,
                        fixed_multiply(SPRITES[i].amount, strength, 16));
        }
    }
}
