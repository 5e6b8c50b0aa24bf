/* The interactive command on DOS: walks in one level, until the player leaves or goes to another.
 */
#pragma once

#include "app/commands/session.h"

Status dos_walk_run(Session *session);
