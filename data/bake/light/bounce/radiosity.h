/* Radiosity: bounced (indirect) light. Each node of each patch casts rays once, to find which other
 * nodes it can see. Light is then gathered along those links once for each bounce, and kept apart
 * for each lamp or group of lamps. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* Adds the bounced light to `lists`, and frees what `patches` hold. Both arrays are by surface
 * pose, and have `count` items. */
void radiosity_run(const Draft *draft, const Occluders *occluders, RTCDevice device,
                   RadiosityPatch *patches, KinList *lists, int count, Report *report);
