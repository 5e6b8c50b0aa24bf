/* How lamps flicker and pulse. The styles are numbered as Quake's are, and behave like them. */
#pragma once

#include "data/math/fixed.h"

/* A lamp's brightness at a time, as a part of its own. At time 0 it is FIXED16_ONE, as it always is
 * for style 0 and for those that are not known. */
Fixed16 style_level(uint32_t style, uint32_t milliseconds);
