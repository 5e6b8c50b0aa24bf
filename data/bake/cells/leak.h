/* Leak tracing: finds the way from inside a level out to the void, for the editor's point file. */
#pragma once

#include "data/bake/cells/portals.h"

/* Warns that `graph` is not sealed, and offers the report a line that leads out through the gap. */
void leak_report(const PortalGraph *graph, const Scene *scene, Report *report);
