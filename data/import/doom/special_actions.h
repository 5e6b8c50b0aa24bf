/* What a special does to one sector, as actions. Until all the actions on a deck are known it has
 * no range, and so no mover position: these actions name a deck in place of a mover, and give
 * heights. */
#pragma once

#include "data/import/doom/importer.h"
#include "data/import/doom/specials.h"

typedef struct Wirer {
    Site *site;
    SceneTrigger trigger;   /* in hand */
    const DoomLine **lines; /* by trigger; NULL for one that is on none */
    int64_t effort;         /* sectors, lines and things that were looked at */
} Wirer;

/* Adds to the trigger in hand, and widens the ranges of the decks that it moves. */
void effect_add(Wirer *wirer, int sector, const Special *special);

DoomDeck *effect_deck(Site *site, const SceneTriggerAction *action);
