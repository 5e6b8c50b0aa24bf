/* Runs a job for every sheet, on all threads. */
#pragma once

#include "data/import/report/report.h"

typedef void SheetJob(void *context, int surface);

/* Reports progress as `stage`, unless `report` is NULL. */
void sheet_loop(int count, SheetJob *job, void *context, Report *report, const char *stage);
