/* The sky: a flattened shell of unshaded surfaces that is drawn around the eye. */
#pragma once

#include "data/bake/cells/facets.h"

void sky_dome_write(FacetWriter *writer, const Scene *scene);
