/* The instances that cast shadows: those that stand still. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/tracer.h"

/* What their targets point to, in stb_ds arrays. */
typedef struct Casters {
    Triangles whole;
    struct Stencil *stencils; /* the triangles that have holes */
} Casters;

/* Adds to `targets`, with the given `id`. `has_holes` is by texture. The result must outlive them.
 */
Casters *casters_create(const Draft *draft, const Scene *scene, const bool *has_holes, int id,
                        Target **targets, Report *report);
void casters_free(Casters *casters);
