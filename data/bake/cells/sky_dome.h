/* The sky dome: unshaded surfaces that are drawn around the eye. It is a flattened shell, or a
 * capped cylinder for a panorama. */
#pragma once

#include "data/bake/cells/facets.h"

void sky_dome_write(FacetWriter *writer, const Scene *scene);
