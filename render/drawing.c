#include "render/drawing.h"

#include "render/inks.h"
#include "render/light/motion.h"

void drawing_init(Drawing *drawing, Arena *arena, const Level *level,
                  const RendererOptions *options)
{
    *drawing = (Drawing){.level = level, .kernel = options->kernel};
    clipper_init(&drawing->clipper, arena, level);
    cover_init(&drawing->cover, arena, options->width, options->height);
    cover_init(&drawing->sky, arena, options->width, options->height);
    layer_init(&drawing->opaque, arena, &drawing->cover, false, true);
    layer_init(&drawing->veils, arena, &drawing->cover, true, level_has_translucency(level));
    drawing->sight_of = ARENA_TAKE(arena, int32_t, level->surface_count);
    drawing->objects = objects_create(arena, level, options, &drawing->cover);
    drawing->shading =
        shading_create(arena, level, options, drawing->opaque.sight_capacity, drawing->objects);
}

static void begin_pass(Drawing *drawing, int32_t end_veil)
{
    cover_open_all(&drawing->cover);
    cover_close_all(&drawing->sky);
    layer_clear(&drawing->opaque, &drawing->cover);
    layer_clear(&drawing->veils, &drawing->cover);
    drawing->next_veil = drawing->first_veil = 0;
    drawing->end_veil = end_veil;
}

void drawing_begin(Drawing *drawing, const View *view, const Camera *camera, Lightmaps *lamps,
                   const Canvas *canvas)
{
    drawing->view = view;
    drawing->camera = *camera;
    drawing->horizon = view->air.horizon > 0 ? view->air.horizon >> 16 : INT32_MAX;
    clipper_begin_frame(&drawing->clipper);
    drawing->is_first_pass = true;
    drawing->is_crowded = false;
    begin_pass(drawing, INT32_MAX);
    shading_begin(drawing->shading, view, &drawing->camera, lamps, canvas);
}

/* Makes patches of the shape's open pixels. Returns where they are. */
static Rect cover_with(Drawing *drawing, Layer *layer, const Shape *shape, int32_t sight)
{
    Chain chains[2];
    scan_shape(shape, chains);
    return drawing->kernel->cover(&drawing->cover, &layer->patches, chains, shape->rect, sight);
}

/* A crowded frame is shaded in several goes. */
static Layer *opaque_with_room(Drawing *drawing, const Shape *shape)
{
    if (!layer_has_room(&drawing->opaque, &drawing->cover, shape->rect)) {
        if (drawing->is_first_pass)
            shading_flush(drawing->shading, &drawing->opaque);
        drawing->is_crowded = true;
        layer_clear(&drawing->opaque, &drawing->cover);
    }
    return &drawing->opaque;
}

/* Behind a fine grating, one shape could make more spans than there is ever room for. */
static bool is_too_tall(const Drawing *drawing, const Shape *shape)
{
    return cover_most_spans(&drawing->cover, shape->rect) >
           drawing->opaque.patches.span_capacity / 2;
}

static Shape half_of(const Shape *shape, int which)
{
    Shape half = *shape;
    *(which ? &half.rect.top : &half.rect.bottom) = (shape->rect.top + shape->rect.bottom) / 2;
    return half;
}

static void paint(Drawing *drawing, const Shape *shape, int32_t ink)
{
    if (is_too_tall(drawing, shape)) {
        for (int i = 0; i < 2; i++) {
            const Shape half = half_of(shape, i);
            paint(drawing, &half, ink);
        }
        return;
    }
    Layer *layer = opaque_with_room(drawing, shape);
    if (!rect_is_empty(cover_with(drawing, layer, shape, layer->sight_count)))
        layer->sights[layer->sight_count++] = (Sight){.surface = NO_SURFACE, .ink = ink};
}

/* A line is a shape with two corners and a margin of half a pixel. */
static void paint_edges(Drawing *drawing, const Shape *shape)
{
    Shape line = {.count = 2, .margin = 1 << (SUBPIXEL_BITS - 1)};
    for (int32_t i = 0; i < shape->count; i++) {
        line.dots[0] = shape->dots[i];
        line.dots[1] = shape->dots[(i + 1) % shape->count];
        if (shape_measure(&line, drawing->camera.screen))
            paint(drawing, &line, INK_WHITE);
    }
}

static void open_sky(Drawing *drawing, const Shape *shape)
{
    Layer *layer = opaque_with_room(drawing, shape);
    int32_t first_patch = layer->patches.count;
    cover_with(drawing, layer, shape, 0);
    cover_open_patches(&drawing->sky, &layer->patches, shape->rect, first_patch, false);
}

static void show(Drawing *drawing, Layer *layer, const Shape *shape, uint32_t surface,
                 const Camera *camera)
{
    int32_t index = drawing->sight_of[surface];
    if (index >= layer->sight_count || layer->sights[index].surface != surface)
        index = layer->sight_count;
    Rect rect = cover_with(drawing, layer, shape, index);
    if (rect_is_empty(rect))
        return;
    Sight *sight = &layer->sights[index];
    if (index == layer->sight_count) {
        drawing->sight_of[surface] = layer->sight_count++;
        sight->surface = surface;
        sight->eye = camera->eye;
        const Surface *shown = &drawing->level->surfaces[surface];
        sight->drift = shown->kind == SURFACE_DOME ? motion_drift(drawing->level, shown->texture,
                                                                  drawing->view->milliseconds)
                                                   : 0;
        sight->ink =
            drawing->view->mode < VIEW_FLAT
                ? TEXTURED
                : ink_for_view(drawing->level, drawing->view->mode, surface, drawing->cell);
        sight->rect = rect;
        sight->nearest = INT32_MAX;
        sight->farthest = 0;
    }
    sight->rect = rect_union(sight->rect, rect);
    sight->nearest = int_min(sight->nearest, int_max(camera_depth(camera, shape->nearest), 0));
    sight->farthest = int_max(sight->farthest, camera_depth(camera, shape->farthest) + 1);
}

/* A pane, a liquid or a fence leaves its pixels open. It has no margin, or its facets would be
 * blended twice where they meet. */
static void veil(Drawing *drawing, const Shape *shape, uint32_t surface, const Camera *camera)
{
    Shape exact = *shape;
    exact.margin = 0;
    if (drawing->next_veil == drawing->end_veil) {
        cover_close_all(&drawing->cover); /* which ends the pass early */
        return;
    }
    if (!shape_measure(&exact, shape->rect))
        return;
    if (!layer_has_room(&drawing->veils, &drawing->cover, shape->rect)) {
        layer_clear(&drawing->veils, &drawing->cover);
        drawing->first_veil = drawing->next_veil;
    }
    drawing->next_veil++;
    int32_t first_patch = drawing->veils.patches.count;
    show(drawing, &drawing->veils, &exact, surface, camera);
    cover_open_patches(&drawing->cover, &drawing->veils.patches, exact.rect, first_patch, true);
}

static bool is_see_through(const Drawing *drawing, const Surface *surface)
{
    if (surface->transparency || surface->has_holes)
        return true;
    return surface->mover_id && drawing->level->movers[surface->mover_id - 1].kind == MOVER_GLASS &&
           drawing->view->mover_positions &&
           drawing->view->mover_positions[surface->mover_id - 1] > 0;
}

void drawing_add_shape(Drawing *drawing, const Shape *shape, uint32_t surface, const Camera *camera)
{
    ViewMode mode = drawing->view->mode;
    if (drawing_is_beyond_horizon(drawing, shape) ||
        !drawing->kernel->any_open(&drawing->cover, shape->rect))
        return;
    if (is_too_tall(drawing, shape)) {
        for (int i = 0; i < 2; i++) {
            const Shape half = half_of(shape, i);
            drawing_add_shape(drawing, &half, surface, camera);
        }
    } else if (drawing->level->surfaces[surface].kind == SURFACE_SKY) {
        open_sky(drawing, shape);
    } else if (mode < VIEW_FLAT && is_see_through(drawing, &drawing->level->surfaces[surface])) {
        veil(drawing, shape, surface, camera);
    } else {
        if (mode == VIEW_WIRE)
            paint_edges(drawing, shape);
        show(drawing, opaque_with_room(drawing, shape), shape, surface, camera);
    }
}

void drawing_add_facet(Drawing *drawing, const Facet *facet, const Camera *camera)
{
    if (!view_shows_mover(drawing->view, drawing->level->surfaces[facet->surface].mover_id))
        return;
    Shape shape;
    if (clip_outline(&drawing->clipper, camera, facet->outline, &shape))
        drawing_add_shape(drawing, &shape, facet->surface, camera);
}

Rect drawing_open_part(const Drawing *drawing, Rect rect)
{
    rect = cover_trim(&drawing->cover, rect);
    return rect_is_empty(rect) || drawing->kernel->any_open(&drawing->cover, rect) ? rect
                                                                                   : (Rect){0};
}

static void add_dome(Drawing *drawing)
{
    const LevelHeader *header = drawing->level->header;
    Camera centred = camera_for_object(&drawing->camera, drawing->camera.eye);
    for (uint32_t i = 0; i < header->dome_facet_count && drawing->cover.open_count; i++)
        drawing_add_facet(drawing, &drawing->level->facets[header->first_dome_facet + i], &centred);
}

static void fill_with_sky(Drawing *drawing)
{
    const Air *air = &drawing->view->air;
    cover_open_as(&drawing->cover, &drawing->sky);
    drawing->cell = NO_NODE;
    if (air->horizon <= 0)
        add_dome(drawing);
    if (drawing->cover.open_count) {
        Rect screen = drawing->camera.screen;
        Dot end = {screen.right << SUBPIXEL_BITS, screen.bottom << SUBPIXEL_BITS};
        Shape all = {4, 1, screen, .dots = {{0, 0}, {0, end.y}, end, {end.x, 0}}};
        paint(drawing, &all,
              ink_nearest(drawing->level->colours, air->colour.red, air->colour.green,
                          air->colour.blue));
    }
}

bool drawing_finish_pass(Drawing *drawing)
{
    if (drawing->is_first_pass) {
        bool is_closed = drawing->level->header->sealed && drawing->view->air.horizon <= 0;
        drawing->unpainted = is_closed ? cover_count_open(&drawing->cover) : 0;
    }
    fill_with_sky(drawing);
    const bool is_last = drawing->first_veil == 0;
    if (drawing->is_first_pass)
        shading_finish(drawing->shading, &drawing->opaque, &drawing->veils, is_last);
    else
        shading_add_veils(drawing->shading, &drawing->veils, is_last);
    if (is_last)
        return true;
    drawing->is_first_pass = false;
    drawing->is_crowded = true;
    begin_pass(drawing, drawing->first_veil);
    return false;
}
