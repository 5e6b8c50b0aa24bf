/* Hot reloading and level changes during a walk: swaps in newer bakes of this level, and any other
 * level that the player asks for. Both come through a Reloader. */
#pragma once

#include "app/commands/notices.h"
#include "app/linux/levels/catalogue.h"
#include "app/linux/levels/reloader.h"
#include "app/linux/levels/warning_list.h"

typedef struct LevelSwitcher {
    LevelRunner *runner;
    Catalogue *catalogue;
    Notices *notices;
    Reloader *current; /* watches the level being walked, or is NULL */
    Reloader *next;    /* loads the level that was asked for, or is NULL */
    int32_t next_index;
    KnownWarnings known; /* the warnings of the last full bake */
} LevelSwitcher;

/* Borrows its arguments. */
LevelSwitcher level_switcher_begin(LevelRunner *runner, Catalogue *catalogue, Notices *notices);

/* Call it between frames. It never blocks, and the walk goes on in this level until another is
 * ready. Returns false if a level could not be entered, and prints why. */
bool level_switcher_step(LevelSwitcher *switcher);

void level_switcher_end(LevelSwitcher *switcher);
