/* What a special does to one sector, as actions. Until all the actions on a deck are known it has
 * no range, and so no mover position: these actions name a deck in place of a mover, and give
 * heights. */
#pragma once

#include "data/import/doom/importer.h"
#include "data/import/doom/specials.h"

typedef struct TriggerBuilder {
    DoomImporter *importer;
    SceneTrigger trigger;      /* in hand */
    const DoomLinedef **lines; /* by trigger; NULL for one that is on none */
    int64_t work;              /* sectors, lines and things that were looked at */
} TriggerBuilder;

/* Adds to the trigger in hand, and widens the ranges of the decks that it moves. */
void special_add_actions(TriggerBuilder *builder, int sector, const LineSpecial *special);

DoomPlane *special_action_plane(DoomImporter *importer, const SceneTriggerAction *action);
