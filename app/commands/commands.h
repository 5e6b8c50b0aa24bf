/* The commands that are the same on every platform. Each prints its own results and errors. */
#pragma once

#include "app/commands/session.h"

Status shot_run(Session *session, const char *path);
Status bench_run(Session *session);

/* `siblings` names the levels of the archive that this one came from, if any. */
void info_run(const kl_level *level, const char *const *siblings, int sibling_count, bool json);
