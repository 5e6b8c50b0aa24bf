/* Inks: flat colours for the debug views, which show how a level is built. */
#pragma once

#include "data/level/level.h"
#include "render/view/view.h"

/* The pixel value for a surface. `cell` is the one that it was reached from, or NO_NODE for the
 * sky. */
uint8_t ink_for_view(const Level *level, ViewMode mode, uint32_t surface, int32_t cell);
