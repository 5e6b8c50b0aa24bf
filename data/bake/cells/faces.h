/* Faces: the parts of brush sides that can be seen. Lists of them are stb_ds arrays, and own their
 * polygons. */
#pragma once

#include "data/import/scene/scene.h"

typedef struct Face {
    Polygon polygon;
    Linear plane; /* that of its side, or the opposite for the inside of a liquid */
    const SceneSide *side;
    int brush;   /* index in the scene; -1 for the sky dome, and for a divider */
    int surface; /* index in the draft, once surface_layout_add() has set it */
    /* Part of its side was cut away in favour of another brush's coplanar side. */
    bool lost_coplanar;
    bool buried; /* structure that detail hides completely */
} Face;

/* CSG: cuts from each brush side what other brushes hide. Structure is cut only by structure, so
 * its faces close the cells. The faces of one side stay together, in the scene's order. */
Face *faces_csg(const Scene *scene);

/* Consumes `faces`, and merges coplanar ones into the fewest that look the same. The results may
 * reach under other brushes, which costs nothing when drawing from front to back. */
Face *faces_merge(Face *faces, const Scene *scene);

/* Adds a face like `model` but with `polygon`, unless that is empty. */
static inline void faces_add(Face **faces, const Face *model, Polygon polygon)
{
    Face face = *model;
    face.polygon = polygon;
    if (polygon.count)
        arrput(*faces, face);
}

static inline void faces_add_copy(Face **faces, const Face *face)
{
    faces_add(faces, face, polygon_copy(face->polygon.points, face->polygon.count));
}

static inline void faces_free(Face *faces)
{
    FOR_EACH (face, faces)
        polygon_free(&face->polygon);
    arrfree(faces);
}

static inline Bounds face_bounds(const Face *face)
{
    Bounds bounds = bounds_empty();
    polygon_include(&face->polygon, &bounds);
    return bounds;
}

/* The plane that cuts a box in half across its longest axis. */
static inline Linear plane_halving(const Bounds *bounds)
{
    int axis = bounds_longest_axis(bounds);
    Linear plane = {.offset = -(bounds->low.axis[axis] + bounds->high.axis[axis]) / 2};
    plane.gradient.axis[axis] = 1;
    return plane;
}

/* Which side of `plane` a face that lies in it looks to. */
static inline int face_looks_to(const Face *face, const Linear *plane)
{
    return point_dot(face->plane.gradient, plane->gradient) > 0 ? SIDE_FRONT : SIDE_BACK;
}
