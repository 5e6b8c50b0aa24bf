/* Normals that turn smoothly from one sheet to the next, on brushes with a `smooth_angle`. */
#pragma once

#include "data/bake/common/bvh.h"
#include "data/bake/common/draft.h"

typedef struct Curves {
    const Scene *scene;
    const Sheet *sheets;
    BoxTree smooth; /* by sheet */
} Curves;

/* How far a sheet's normal leans away from its plane's: a linear function for each axis. */
typedef struct Lean {
    Linear axis[3];
} Lean;

Curves curves_create(const Draft *draft, const Scene *scene);
void curves_free(Curves *curves);

/* Returns false if the sheet is flat. */
bool curves_find_lean(const Curves *curves, const Sheet *sheet, Lean *lean);

Point curves_normal_at(const Sheet *sheet, const Lean *lean, Point point);
