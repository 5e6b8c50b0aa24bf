/* Light styles: how lamps flicker and pulse. They are numbered as Quake's are, and behave like
 * them. */
#pragma once

#include "data/math/fixed.h"

/* The factor that a style puts on a lamp's brightness at a time. It is FIXED16_ONE at time 0, and
 * always for style 0 and for unknown styles. */
Fixed16 style_level(uint32_t style, uint32_t milliseconds);
