/* Divides space by the planes of faces, until every face lies in a dividing plane. */
#pragma once

#include "data/bake/cells/faces.h"

typedef struct Part Part;

/* A convex region. It is a leaf if it has no children; otherwise it has both. */
struct Part {
    Linear plane;
    Part *child[2];  /* by side */
    Face *faces;     /* in the plane, or inside a leaf */
    double airiness; /* of a leaf: the area of the faces that look into it, less those that look
                        away */
    bool open;       /* a leaf that can be seen into */
    int index;       /* for whoever numbers the parts */
};

typedef enum Purpose {
    PURPOSE_QUICK,     /* any tree will do */
    PURPOSE_STRUCTURE, /* few, large cells */
    PURPOSE_DETAIL,    /* few facets, in compact groups */
} Purpose;

/* Consumes `faces`. */
Part *partition_build(Face *faces, Purpose purpose);
void partition_free(Part *part);

/* Given the piece of a polygon that has reached `leaf`, which it must not keep. */
typedef void LeafVisitor(void *context, Part *leaf, const Polygon *piece);

/* Cuts `polygon` down to the leaves. Where it lies in a plane it goes the way of `toward`. */
void partition_spread(Part *part, const Polygon *polygon, Point toward, LeafVisitor *visit,
                      void *context);

/* Consumes a face, and leaves its pieces in the planes they lie in, or else in leaves. */
void partition_insert(Part *part, Face face);
