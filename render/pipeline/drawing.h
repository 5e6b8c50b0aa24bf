/* A frame under way. Shapes are added from front to back, and become patches of sights. */
#pragma once

#include "render/kernels/kernel.h"
#include "render/pipeline/shading.h"

typedef struct Drawing {
    const Level *level;
    const Kernel *kernel;
    const View *view;
    Camera camera;
    Clipper clipper;
    CoverageBuffer cover;
    CoverageBuffer sky; /* open where a sky surface has been seen */
    PatchLayer opaque, translucent;

    /* Veils are numbered as they come, from front to back. If their layer cannot hold them all, it
     * keeps the farthest, and the frame takes another pass for those that are left. */
    int32_t next_translucent;  /* the number that the next will have */
    int32_t first_translucent; /* in the layer */
    int32_t end_translucent;   /* this one and those behind it have been drawn by an earlier pass */
    bool is_first_pass;        /* later ones draw nothing but veils */
    bool is_crowded;           /* the layers no longer hold all that the frame shows */

    uint32_t unpainted;  /* pixels that nothing covered */
    int32_t horizon;     /* the depth beyond which nothing is drawn */
    int32_t *visible_of; /* by surface; stale unless that sight names the surface in turn */
    int32_t cell;        /* the one last entered */
    Shading *shading;
    Meshes *meshes; /* NULL if the level has none */
} Drawing;

/* Nothing in it may be used if the arena has overflowed. */
void drawing_init(Drawing *drawing, Arena *arena, const Level *level,
                  const RendererOptions *options);

/* Borrows them all until the frame is done. `canvas` may be NULL. */
void drawing_begin(Drawing *drawing, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas);

/* `camera` is the one that the shape was clipped with. */
void drawing_add_polygon(Drawing *drawing, const ScreenPolygon *polygon, uint32_t surface,
                         const Camera *camera);
void drawing_add_facet(Drawing *drawing, const Facet *facet, const Camera *camera);

static inline bool drawing_is_beyond_horizon(const Drawing *drawing, const ScreenPolygon *polygon)
{
    return camera_depth(&drawing->camera, polygon->nearest) > drawing->horizon;
}

/* Trims `rect` to what is still open. It is empty if nothing in it is. */
Rect drawing_open_part(const Drawing *drawing, Rect rect);

/* Fills all that is left with sky, and shades the frame. Returns false if veils are left to draw:
 * the caller must then add the same shapes again, and call this again. */
bool drawing_finish_pass(Drawing *drawing);
