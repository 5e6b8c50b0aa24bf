/* Joins the KIN lists of all surface poses into the level's tables. */
#pragma once

#include "data/bake/light/lightmap/lightmap.h"

enum { STRENGTH_LIMIT = 1 << 30 };

/* Returns NULL if the lists have fewer than STRENGTH_LIMIT strengths. Otherwise it returns advice
 * for the user about whatever takes most of their room. */
const char *kin_tables_refusal(const Lamp *lamps, const KinList *lists, int count);

/* Fills kins, strengths, gates and each surface's KIN list. `lists` is by surface pose, and must
 * have passed kin_tables_refusal() and been through gates_fit(). */
void kin_tables_write(Draft *draft, const MovingOccluders *moving, const SurfacePose *poses,
                      KinList *lists);
