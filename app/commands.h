/* The commands that are the same on every platform. Each prints its own results and errors. */
#pragma once

#include "app/session.h"

Status shot_run(Session *session, const char *path);
Status bench_run(Session *session);
void info_run(const Level *level, bool json);
