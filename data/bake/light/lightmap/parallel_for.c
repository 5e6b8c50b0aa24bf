#include "data/bake/light/lightmap/parallel_for.h"

#include <omp.h>

enum { CHUNK = 32 };

void parallel_for(int count, ParallelJob *job, void *context, Report *report, const char *stage)
{
#pragma omp parallel for schedule(dynamic, CHUNK)
    for (int surface = 0; surface < count; surface++) {
        if (report && surface % CHUNK == 0 && omp_get_thread_num() == 0)
            report_progress(report, stage, (double)surface / count);
        job(context, surface);
    }
    if (report)
        report_progress(report, stage, 1);
}
