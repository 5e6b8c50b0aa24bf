#include "data/bake/light/lightmap/parallel_for.h"

#include <omp.h>

enum { CHUNK = 32 };

void parallel_for(int count, ParallelJob *job, void *context, Report *report, const char *stage)
{
#pragma omp parallel for schedule(dynamic, CHUNK)
    for (int index = 0; index < count; index++) {
        if (report && index % CHUNK == 0 && omp_get_thread_num() == 0)
            report_progress(report, stage, (double)index / count);
        job(context, index);
    }
    if (report)
        report_progress(report, stage, 1);
}
