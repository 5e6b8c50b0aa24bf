/* Describes the surface under the crosshair, and the lamps that reach that point of it. */
#pragma once

#include "app/library/kinlamp.h"
#include "data/base/text.h"

/* Writes lines that each end in a newline, and lists at most the `lamp_limit` strongest lamps. */
void readout_write(Writer *writer, kl_world *world, const kl_view *view, int32_t lamp_limit);
