/* Brings levels into a walk while it goes on: newer bakes of this one, and any other that the
 * player asks for. Both come through a Reloader. */
#pragma once

#include "app/commands/notices.h"
#include "app/linux/levels/catalogue.h"
#include "app/linux/levels/reloader.h"
#include "app/linux/levels/warning_list.h"

typedef struct LevelSwitcher {
    LevelRunner *runner;
    Catalogue *catalogue;
    Notices *notices;
    Reloader *current; /* or NULL */
    Reloader *next;    /* NULL unless another level is on its way */
    int32_t next_index;
    KnownWarnings known; /* of the last full bake */
} LevelSwitcher;

/* Borrows all three. */
LevelSwitcher level_switcher_begin(LevelRunner *runner, Catalogue *catalogue, Notices *notices);

typedef enum SwitcherStep {
    SWITCHER_SAME,
    SWITCHER_SWAPPED, /* the journey has another session, and the older level is gone */
    SWITCHER_FAILED,  /* the error has been printed */
} SwitcherStep;

/* It does not wait. A viewer that has ended for another level is taken up until that comes. */
SwitcherStep level_switcher_step(LevelSwitcher *switcher);

void level_switcher_end(LevelSwitcher *switcher);
