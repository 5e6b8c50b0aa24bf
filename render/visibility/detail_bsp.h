/* Draws what hangs inside a cell, from front to back, leaving out back faces and hidden groups. */
#pragma once

#include "render/visibility/mover_fragments.h"

/* `root` may be NO_NODE. `bound` holds all that can be seen of the cell. */
void details_draw(Drawing *drawing, FragmentStack *fragments, int32_t root, FragmentList list,
                  Rect bound);
