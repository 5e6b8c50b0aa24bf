#include "render/drawing.h"

#include "render/inks.h"

void drawing_init(Drawing *drawing, Arena *arena, const Level *level,
                  const RendererOptions *options)
{
    *drawing = (Drawing){.level = level, .kernel = options->kernel};
    clipper_init(&drawing->clipper, arena, level);
    cover_init(&drawing->cover, arena, options->width, options->height);
    cover_init(&drawing->sky, arena, options->width, options->height);
    patches_init(&drawing->patches, arena, &drawing->cover);
    drawing->sight_capacity = drawing->patches.capacity / 2;
    drawing->sights = ARENA_TAKE(arena, Sight, drawing->sight_capacity);
    drawing->sight_of = ARENA_TAKE(arena, int32_t, level->surface_count);
    drawing->shading = shading_create(arena, level, options, drawing->sight_capacity);
}

static void forget_patches(Drawing *drawing)
{
    patches_clear(&drawing->patches, &drawing->cover);
    drawing->sight_count = 0;
}

void drawing_begin(Drawing *drawing, const View *view, const Camera *camera)
{
    drawing->view = view;
    drawing->camera = *camera;
    clipper_begin_frame(&drawing->clipper);
    cover_open_all(&drawing->cover);
    cover_close_all(&drawing->sky);
    forget_patches(drawing);
}

static void shade(Drawing *drawing, bool last)
{
    shading_run(drawing->shading, &drawing->camera, &drawing->patches, drawing->sights,
                drawing->sight_count, last);
    forget_patches(drawing);
}

/* Makes patches of the shape's open pixels. Returns where they are. */
static Rect cover_with(Drawing *drawing, const Shape *shape, int32_t sight)
{
    Chain chains[2];
    scan_shape(shape, chains);
    return drawing->kernel->cover(&drawing->cover, &drawing->patches, chains, shape->rect, sight);
}

/* A crowded frame is shaded in several goes. */
static void make_room(Drawing *drawing)
{
    if (!patches_have_room(&drawing->patches, &drawing->cover) ||
        drawing->sight_count == drawing->sight_capacity)
        shade(drawing, false);
}

static void paint(Drawing *drawing, const Shape *shape, int32_t ink)
{
    make_room(drawing);
    if (!rect_is_empty(cover_with(drawing, shape, drawing->sight_count)))
        drawing->sights[drawing->sight_count++] = (Sight){.surface = UINT32_MAX, .ink = ink};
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
    make_room(drawing);
    int32_t first_patch = drawing->patches.count;
    cover_with(drawing, shape, 0);
    cover_open_patches(&drawing->sky, &drawing->patches, shape->rect, first_patch);
}

static void texture(Drawing *drawing, const Shape *shape, uint32_t surface, Vector eye)
{
    make_room(drawing);
    int32_t index = drawing->sight_of[surface];
    if (index >= drawing->sight_count || drawing->sights[index].surface != surface)
        index = drawing->sight_count;
    Rect rect = cover_with(drawing, shape, index);
 if (rect_is_empty(rect))
        return;
    Sight *sight = &drawing->sights[index];
    if (index < drawing->sight_count) {
        sight->rect = rect_union(sight->rect, rect);
        sight->nearest = int_min(sight->nearest, shape->nearest);
        return;
    }
    drawing->sight_of[surface] = drawing->sight_count++;
    sight->surface = surface;
    sight->eye = eye;
    sight->rect = rect;
    sight->nearest = shape->nearest;
    sight->ink = TEXTURED;
}

void drawing_add_shape(Drawing *drawing, const Shape *shape, uint32_t surface, const Camera *camera)
{
    ViewMode mode = drawing->view->mode;
    if (!drawing->kernel->any_open(&drawing->cover, shape->rect))
        return;
    if (drawing->level->surfaces[surface].kind == SURFACE_SKY) {
        open_sky(drawing, shape);
    } else if (mode < VIEW_FLAT) {
        texture(drawing, shape, surface, camera->eye);
    } else {
        if (mode == VIEW_WIRE)
            paint_edges(drawing, shape);
        paint(drawing, shape, ink_for_view(drawing->level, mode, surface, drawing->cell));
    }
}

void drawing_add_facet(Drawing *drawing, const Facet *facet, const Camera *camera)
{
    if (!drawing->view->openness && drawing->level->surfaces[facet->surface].body)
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
    const Summary *summary = drawing->level->summary;
    Camera centred = camera_for_object(&drawing->camera, drawing->camera.eye);
    for (uint32_t i = 0; i < summary->dome_facet_count && drawing->cover.open_tiles; i++)
        drawing_add_facet(drawing, &drawing->level->facets[summary->first_dome_facet + i],
                          &centred);
}

uint32_t drawing_finish(Drawing *drawing)
{
    uint32_t unpainted = drawing->level->summary->sealed ? cover_count_open(&drawing->cover) : 0;
    cover_open_as(&drawing->cover, &drawing->sky);
    drawing->cell = NO_NODE;
    add_dome(drawing);
    if (drawing->cover.open_tiles) { /* the level has no dome, or a broken one */
        Rect screen = drawing->camera.screen;
        Dot end = {screen.right << SUBPIXEL_BITS, screen.bottom << SUBPIXEL_BITS};
        Shape all = {4, 1, screen, .dots = {{0, 0}, {0, end.y}, end, {end.x, 0}}};
        paint(drawing, &all, INK_BLACK);
    }
    shade(drawing, true);
    return unpainted;
}
