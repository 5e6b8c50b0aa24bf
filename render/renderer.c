#include "render/renderer.h"

#include "render/visibility/inlet_walk.h"

struct Renderer {
    RendererOptions options;
    Drawing drawing;
    InletWalk walk;
};

Renderer *renderer_create(Arena *arena, const Level *level, const RendererOptions *options)
{
    Renderer made = {.options = *options};
    drawing_init(&made.drawing, arena, level, options, pipeline_for(options->height));
    inlet_walk_init(&made.walk, arena, &made.drawing);
    Renderer *renderer = ARENA_TAKE(arena, Renderer, 1);
    if (renderer) {
        *renderer = made;
        renderer->walk.drawing = &renderer->drawing;
    }
    return renderer;
}

uint32_t renderer_draw(Renderer *renderer, const View *given, Lightmaps *lightmaps,
                       const Canvas *canvas)
{
    const View view = view_confine(given);
    const RendererOptions *options = &renderer->options;
    Camera camera = camera_make(view.pose, view.fov, options->width, options->height, options->vga,
                                renderer->drawing.level->header->is_tall);

    drawing_begin(&renderer->drawing, &view, &camera, lightmaps, canvas);
    do
        inlet_walk_run(&renderer->walk);
    while (!drawing_finish_pass(&renderer->drawing));
    return renderer->drawing.unpainted;
}

static uint32_t layer_light_version(const PatchLayer *layer, Lightmaps *lightmaps)
{
    uint32_t sum = 0;
    for (int32_t i = 0; i < layer->visible_count; i++)
        if (layer->visibles[i].surface != NO_SURFACE)
            sum += lightmaps_surface_version(lightmaps, layer->visibles[i].surface);
    return sum;
}

uint32_t renderer_light_version(const Renderer *renderer, Lightmaps *lightmaps)
{
    const Drawing *drawing = &renderer->drawing;
    if (drawing->is_crowded)
        return lightmaps_version(lightmaps);
    uint32_t sum =
        drawing->meshes ? meshes_light_version(drawing->meshes, drawing->level, lightmaps) : 0;
    return sum + layer_light_version(&drawing->opaque, lightmaps) +
           layer_light_version(&drawing->translucent, lightmaps);
}

const Frame *renderer_frame(const Renderer *renderer)
{
    return shading_frame(renderer->drawing.shading);
}

const Palette *renderer_palette(const Renderer *renderer)
{
    return shading_palette(renderer->drawing.shading);
}
