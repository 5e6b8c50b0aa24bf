/* A parallel loop over surface poses, with a progress report. */
#pragma once

#include "data/import/report/report.h"

typedef void ParallelJob(void *context, int index);

/* Calls `job` for each index below `count`, on all threads. Reports progress as `stage`, unless
 * `report` is NULL. */
void parallel_for(int count, ParallelJob *job, void *context, Report *report, const char *stage);
