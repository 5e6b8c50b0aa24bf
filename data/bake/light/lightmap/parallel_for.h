/* Runs a job for every surface, on all threads. */
#pragma once

#include "data/import/report/report.h"

typedef void ParallelJob(void *context, int surface);

/* Reports progress as `stage`, unless `report` is NULL. */
void parallel_for(int count, ParallelJob *job, void *context, Report *report, const char *stage);
