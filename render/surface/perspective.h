/* The set-up for perspective-correct texture mapping: a surface's gradients of 1/z, u/z and v/z. */
#pragma once

#include "render/surface/mip.h"

/* For a visible surface whose patches are all made: chooses its mip level, and works out its
 * gradients and which of its texels are shown. */
void perspective_set_up(VisibleSurface *visible, const Surface *surface, const Camera *camera,
                        MipRule mip_rule);
