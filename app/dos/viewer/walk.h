/* The interactive loop: reads, ticks, draws. */
#pragma once

#include "app/commands/session.h"

Status walk_run(Session *session);
