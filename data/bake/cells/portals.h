/* The air of a level: which leaves of its structure are open, and the openings between them. */
#pragma once

#include "data/bake/cells/bsp.h"

typedef struct Opening {
    Polygon polygon;
    Part *split;   /* whose plane it lies in */
    Part *leaf[2]; /* by side */
} Opening;

bool opening_reaches_void(const Opening *opening);

typedef struct Space {
    Part *root; /* holds no faces */
    int leaf_count;
    Opening *openings;
    bool sealed;
    bool leaks;            /* it may be neither, if every landmark is buried */
    Point leak;            /* a landmark with a way out, if it leaks */
    const Part *leak_leaf; /* the open leaf that it is in or touches */
} Space;

/* Consumes `faces`, which must be closed. If the scene's landmarks have no way out to the void,
 * only the air that they can reach stays open. */
Space space_build(Face *faces, const Scene *scene, Purpose purpose);
void space_free(Space *space);

/* Whether a point is in an open leaf, or touches one. */
bool space_is_open_at(const Space *space, Point point);

/* Whether a face looks into any open leaf. */
bool space_shows(const Space *space, const Face *face);
