/* Joins the KIN lists that were made pose by pose into the level's tables. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

enum { STRENGTH_LIMIT = 1 << 30 };

/* NULL if the lists have fewer than STRENGTH_LIMIT strengths. Otherwise it is advice about whatever
 * takes most of their room. */
const char *kin_tables_refusal(const Lamp *lamps, const KinList *lists, int count);

/* Fills kins, strengths, gates and each surface's KIN list. `lists` is by pose. They have
 * not been refused, and have been through gates_fit(). */
void kin_tables_write(Draft *draft, const MovingOccluders *moving, const SurfacePose *poses,
                      KinList *lists);
