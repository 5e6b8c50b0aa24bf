/* Converts a linedef special's effect on one sector into trigger actions. A floor or ceiling has no
 * range of travel until all its actions are known. So at first an action's subject is sector *
 * DOOM_PLANE_COUNT + DoomPlaneKind, and its goals are heights; triggers.c converts both. */
#pragma once

#include "data/import/doom/importer.h"
#include "data/import/doom/specials.h"

typedef struct TriggerBuilder {
    DoomImporter *importer;
    SceneTrigger trigger;      /* the trigger that is being built */
    const DoomLinedef **lines; /* by trigger: its linedef, or NULL */
    int64_t work;              /* sectors, linedefs and things visited, which bounds the time */
} TriggerBuilder;

/* Adds actions to the builder's trigger, and widens the ranges of travel of what they move. */
void special_add_actions(TriggerBuilder *builder, int sector, const LineSpecial *special);

DoomPlane *special_action_plane(DoomImporter *importer, const SceneTriggerAction *action);
