/* Shows the maker of a level where it leaks. */
#pragma once

#include "data/bake/cells/portals.h"

/* Warns that `space` is not sealed, and offers the report a line that leads out through the gap. */
void leak_report(const Space *space, const Scene *scene, Report *report);
