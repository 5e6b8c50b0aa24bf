/* Bounced light. Each node of each surface looks around once to find which other nodes it can see.
 * Light is then passed along those links, apart for each lamp or group, once for each bounce. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* Adds the bounced light to each of `count` poses' lists, and frees what their patches hold. */
void radiosity_run(const Draft *draft, const Occluders *occluders, RTCDevice device,
                   RadiosityPatch *patches, KinList *lists, int count, Report *report);
