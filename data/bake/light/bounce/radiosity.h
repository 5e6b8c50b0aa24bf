/* Bounced light. Each node of each sheet looks around once to find which other nodes it can see.
 * Light is then passed along those links, apart for each lamp or group, once for each bounce. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* Adds the bounced light to each of `count` berths' lists, and frees what their mirrors hold. */
void bounce_run(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                KinList *lists, int count, Report *report);
