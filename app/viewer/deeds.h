/* What triggers do to a game. */
#pragma once

#include "data/level/triggers.h"

/* A Doer, whose context is a Game. */
void actions_do(void *context, const TriggerAction *action);
