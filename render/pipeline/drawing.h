/* The front half of a frame. Polygons are added from front to back, go through the coverage buffer,
 * and become patches of visible surfaces for shading.h to draw. */
#pragma once

#include "render/pipeline/shading.h"

typedef struct Drawing {
    const Level *level;

    const View *view;
    Camera camera;
    Clipper clipper;
    CoverageBuffer cover;
    CoverageBuffer sky; /* open where a sky surface has been seen */
    PatchLayer opaque, translucent;

    /* Translucent polygons are numbered as they come, from front to back. If their layer cannot
     * hold them all, it keeps the farthest, and the frame takes another pass for those that are
     * left. */
    int32_t next_translucent;  /* the number that the next one will have */
    int32_t first_translucent; /* the first that is in the layer */
    int32_t end_translucent;   /* this one and those behind it were drawn by an earlier pass */
    bool is_first_pass;        /* later passes draw only translucent polygons */
    bool is_crowded;           /* the layers no longer hold all that the frame shows */

    uint32_t unpainted; /* pixels that nothing covered */
    int32_t horizon;    /* the depth, in units, beyond which nothing is drawn */
    /* By surface: its index in its layer's `visibles`, if the entry there names that surface, and
     * otherwise stale. */
    int32_t *visible_of;
    int32_t cell; /* the cell that the walk is in, for VIEW_CELLS */
    Shading *shading;
    Meshes *meshes; /* NULL if the level has none */
} Drawing;

/* The drawing must not be used if the arena has overflowed. */
void drawing_init(Drawing *drawing, Arena *arena, const Level *level,
                  const RendererOptions *options, const Pipeline *pipeline);

/* Borrows all but the camera until the frame is done. `canvas` may be NULL. */
void drawing_begin(Drawing *drawing, const View *view, const Camera *camera, Lightmaps *lightmaps,
                   const Canvas *canvas);

/* Adds a polygon of `surface`, behind all those added so far. `camera` is the one that it was
 * clipped with. */
void drawing_add_polygon(Drawing *drawing, const ScreenPolygon *polygon, uint32_t surface,
                         const Camera *camera);
/* Clips a front-facing facet to the frustum, and adds it. */
void drawing_add_facet(Drawing *drawing, const Facet *facet, const Camera *camera);

static inline bool drawing_is_beyond_horizon(const Drawing *drawing, const ScreenPolygon *polygon)
{
    return camera_depth(&drawing->camera, polygon->nearest) > drawing->horizon;
}

/* Trims `rect` toward the pixels that are still open. It is empty if none in it is. */
Rect drawing_open_part(const Drawing *drawing, Rect rect);

/* Fills the open pixels with sky, and shades the frame. Returns false if translucent polygons are
 * left to draw: the caller must then add the same polygons again, and call this again. */
bool drawing_finish_pass(Drawing *drawing);
