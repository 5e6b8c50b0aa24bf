#include "render/pipeline/drawing.h"

#include "render/cover/scan_convert.h"
#include "render/surface/inks.h"
#include "render/surface/texture_animation.h"

void drawing_init(Drawing *drawing, Arena *arena, const Level *level,
                  const RendererOptions *options, const Pipeline *pipeline)
{
    *drawing = (Drawing){.level = level};
    clipper_init(&drawing->clipper, arena, level);
    cover_init(&drawing->cover, arena, pipeline->cover, options->kernel, options->width,
               options->height);
    cover_init(&drawing->sky, arena, pipeline->cover, options->kernel, options->width,
               options->height);
    layer_init(&drawing->opaque, arena, &drawing->cover, false, true);
    layer_init(&drawing->translucent, arena, &drawing->cover, true, level_has_translucency(level));
    drawing->visible_of = ARENA_TAKE(arena, int32_t, level->surface_count);
    drawing->meshes =
        meshes_create(arena, level, &drawing->cover, pipeline->fill_depth, options->jobs);
    drawing->shading = shading_create(arena, level, options, pipeline,
                                      drawing->opaque.visible_capacity, drawing->meshes);
}

static void begin_pass(Drawing *drawing, int32_t end_translucent)
{
    cover_open_all(&drawing->cover);
    cover_close_all(&drawing->sky);
    layer_clear(&drawing->opaque, &drawing->cover);
    layer_clear(&drawing->translucent, &drawing->cover);
    drawing->next_translucent = drawing->first_translucent = 0;
    drawing->end_translucent = end_translucent;
}

void drawing_begin(Drawing *drawing, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas)
{
    drawing->view = view;
    drawing->camera = *camera;
    drawing->horizon = view->air.horizon > 0 ? view->air.horizon >> 16 : INT32_MAX;
    clipper_begin_frame(&drawing->clipper);
    drawing->is_first_pass = true;
    drawing->is_crowded = false;
    begin_pass(drawing, INT32_MAX);
    shading_begin(drawing->shading, view, &drawing->camera, lightmaps, canvas);
}

/* Makes patches of the polygon's open pixels. Returns their bounds. */
static Rect cover_with(Drawing *drawing, PatchLayer *layer, const ScreenPolygon *polygon,
                       int32_t visible)
{
    EdgeChain chains[2];
    scan_polygon(polygon, chains);
    return drawing->cover.method->take(&drawing->cover, &layer->patches, chains, polygon->rect,
                                       visible);
}

/* The opaque layer. If it might not hold the polygon, it is first shaded and cleared. */
static PatchLayer *opaque_with_room(Drawing *drawing, const ScreenPolygon *polygon)
{
    if (!layer_has_room(&drawing->opaque, &drawing->cover, polygon->rect)) {
        if (drawing->is_first_pass)
            shading_flush(drawing->shading, &drawing->opaque);
        drawing->is_crowded = true;
        layer_clear(&drawing->opaque, &drawing->cover);
    }
    return &drawing->opaque;
}

/* Behind a fine grating, one polygon could make more spans than there is ever room for. Such a
 * polygon is drawn in halves. */
static bool is_too_tall(const Drawing *drawing, const ScreenPolygon *polygon)
{
    return cover_most_items(&drawing->cover, polygon->rect) >
           drawing->opaque.patches.item_capacity / 2;
}

static ScreenPolygon half_of(const ScreenPolygon *polygon, int which)
{
    ScreenPolygon half = *polygon;
    *(which ? &half.rect.top : &half.rect.bottom) = (polygon->rect.top + polygon->rect.bottom) / 2;
    return half;
}

/* Covers a polygon with one flat colour. */
static void paint(Drawing *drawing, const ScreenPolygon *polygon, int32_t ink)
{
    if (is_too_tall(drawing, polygon)) {
        for (int i = 0; i < 2; i++) {
            const ScreenPolygon half = half_of(polygon, i);
            paint(drawing, &half, ink);
        }
        return;
    }
    PatchLayer *layer = opaque_with_room(drawing, polygon);
    if (!rect_is_empty(cover_with(drawing, layer, polygon, layer->visible_count)))
        layer->visibles[layer->visible_count++] =
            (VisibleSurface){.surface = NO_SURFACE, .ink = ink};
}

/* Draws a wireframe. A line is a polygon with two corners and a margin of half a pixel. */
static void paint_edges(Drawing *drawing, const ScreenPolygon *polygon)
{
    ScreenPolygon line = {.count = 2, .margin = 1 << (SUBPIXEL_BITS - 1)};
    for (int32_t i = 0; i < polygon->count; i++) {
        line.vertices[0] = polygon->vertices[i];
        line.vertices[1] = polygon->vertices[(i + 1) % polygon->count];
        if (polygon_measure(&line, drawing->camera.screen))
            paint(drawing, &line, INK_WHITE);
    }
}

/* A sky surface hides what is behind it, but is not drawn. Its pixels are saved for the dome. */
static void open_sky(Drawing *drawing, const ScreenPolygon *polygon)
{
    PatchLayer *layer = opaque_with_room(drawing, polygon);
    int32_t first_patch = layer->patches.count;
    cover_with(drawing, layer, polygon, 0);
    cover_open_patches(&drawing->sky, &layer->patches, polygon->rect, first_patch, false);
}

/* Covers a polygon, and adds its patches to its surface's entry in the layer. */
static void add_visible(Drawing *drawing, PatchLayer *layer, const ScreenPolygon *polygon,
                        uint32_t surface, const Camera *camera)
{
    int32_t index = drawing->visible_of[surface];
    if (index >= layer->visible_count || layer->visibles[index].surface != surface)
        index = layer->visible_count;
    Rect rect = cover_with(drawing, layer, polygon, index);
    if (rect_is_empty(rect))
        return;
    VisibleSurface *visible = &layer->visibles[index];
    if (index == layer->visible_count) {
        drawing->visible_of[surface] = layer->visible_count++;
        visible->surface = surface;
        visible->eye = camera->eye;
        const Surface *shown = &drawing->level->surfaces[surface];
        visible->drift =
            shown->kind == SURFACE_DOME
                ? sky_scroll_fraction(drawing->level, shown->texture, drawing->view->milliseconds)
                : 0;
        visible->ink =
            drawing->view->mode < VIEW_FLAT
                ? TEXTURED
                : ink_for_view(drawing->level, drawing->view->mode, surface, drawing->cell);
        visible->rect = rect;
        visible->nearest = INT32_MAX;
        visible->farthest = 0;
    }
    visible->rect = rect_union(visible->rect, rect);
    visible->nearest =
        int_min(visible->nearest, int_max(camera_depth(camera, polygon->nearest), 0));
    visible->farthest = int_max(visible->farthest, camera_depth(camera, polygon->farthest) + 1);
}

/* A pane, a liquid or a fence leaves its pixels open. It has no margin, or its facets would be
 * blended twice where they meet. */
static void add_translucent(Drawing *drawing, const ScreenPolygon *polygon, uint32_t surface,
                            const Camera *camera)
{
    ScreenPolygon exact = *polygon;
    exact.margin = 0;
    if (drawing->next_translucent == drawing->end_translucent) {
        cover_close_all(&drawing->cover); /* this ends the pass early */
        return;
    }
    if (!polygon_measure(&exact, polygon->rect))
        return;
    if (!layer_has_room(&drawing->translucent, &drawing->cover, polygon->rect)) {
        layer_clear(&drawing->translucent, &drawing->cover);
        drawing->first_translucent = drawing->next_translucent;
    }
    drawing->next_translucent++;
    int32_t first_patch = drawing->translucent.patches.count;
    add_visible(drawing, &drawing->translucent, &exact, surface, camera);
    cover_open_patches(&drawing->cover, &drawing->translucent.patches, exact.rect, first_patch,
                       true);
}

static bool is_see_through(const Drawing *drawing, const Surface *surface)
{
    if (surface->transparency || surface->has_holes)
        return true;
    return surface->mover_id && drawing->level->movers[surface->mover_id - 1].kind == MOVER_GLASS &&
           drawing->view->mover_positions &&
           drawing->view->mover_positions[surface->mover_id - 1] > 0;
}

void drawing_add_polygon(Drawing *drawing, const ScreenPolygon *polygon, uint32_t surface,
                         const Camera *camera)
{
    ViewMode mode = drawing->view->mode;
    if (drawing_is_beyond_horizon(drawing, polygon) ||
        !cover_any_open(&drawing->cover, polygon->rect))
        return;
    if (is_too_tall(drawing, polygon)) {
        for (int i = 0; i < 2; i++) {
            const ScreenPolygon half = half_of(polygon, i);
            drawing_add_polygon(drawing, &half, surface, camera);
        }
    } else if (drawing->level->surfaces[surface].kind == SURFACE_SKY) {
        open_sky(drawing, polygon);
    } else if (mode < VIEW_FLAT && is_see_through(drawing, &drawing->level->surfaces[surface])) {
        add_translucent(drawing, polygon, surface, camera);
    } else {
        if (mode == VIEW_WIRE)
            paint_edges(drawing, polygon);
        add_visible(drawing, opaque_with_room(drawing, polygon), polygon, surface, camera);
    }
}

void drawing_add_facet(Drawing *drawing, const Facet *facet, const Camera *camera)
{
    if (!view_shows_mover(drawing->view, drawing->level->surfaces[facet->surface].mover_id))
        return;
    ScreenPolygon polygon;
    if (clip_outline(&drawing->clipper, camera, facet->outline, &polygon))
        drawing_add_polygon(drawing, &polygon, facet->surface, camera);
}

Rect drawing_open_part(const Drawing *drawing, Rect rect)
{
    rect = drawing->cover.method->trim(&drawing->cover, rect);
    return rect_is_empty(rect) || cover_any_open(&drawing->cover, rect) ? rect : (Rect){0};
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
    drawing->cover.method->open_as(&drawing->cover, &drawing->sky);
    drawing->cell = NO_NODE;
    if (air->horizon <= 0)
        add_dome(drawing);
    if (drawing->cover.open_count) {
        Rect screen = drawing->camera.screen;
        ScreenVertex end = {screen.right << SUBPIXEL_BITS, screen.bottom << SUBPIXEL_BITS};
        ScreenPolygon all = {4, 1, screen, .vertices = {{0, 0}, {0, end.y}, end, {end.x, 0}}};
        paint(drawing, &all,
              nearest_in_cube(drawing->level->colours, air->colour.red, air->colour.green,
                              air->colour.blue));
    }
}

bool drawing_finish_pass(Drawing *drawing)
{
    if (drawing->is_first_pass) {
        bool is_closed = drawing->level->header->sealed && drawing->view->air.horizon <= 0;
        drawing->unpainted = is_closed ? drawing->cover.method->count_open(&drawing->cover) : 0;
    }
    fill_with_sky(drawing);
    const bool is_last = drawing->first_translucent == 0;
    if (drawing->is_first_pass)
        shading_finish(drawing->shading, &drawing->opaque, &drawing->translucent, is_last);
    else
        shading_add_translucent(drawing->shading, &drawing->translucent, is_last);
    if (is_last)
        return true;
    drawing->is_first_pass = false;
    drawing->is_crowded = true;
    begin_pass(drawing, drawing->first_translucent);
    return false;
}
