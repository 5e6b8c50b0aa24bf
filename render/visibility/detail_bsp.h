/* Draws the detail inside a cell, from front to back, by its own small BSP tree. It removes back
 * faces by the side of each plane that the eye is on, and culls hidden subtrees by their boxes. */
#pragma once

#include "render/visibility/mover_fragments.h"

/* `root` may be NO_NODE. `list` has the mover fragments in the cell, and `bound` holds all of the
 * cell that can be seen. */
void details_draw(Drawing *drawing, FragmentStack *fragments, int32_t root, FragmentList list,
                  Rect bound);
