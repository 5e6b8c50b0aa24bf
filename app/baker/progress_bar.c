#include "app/baker/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_LINE_WIDTH = 54 };

static const char FULL[] = "##############################";

ProgressBar progress_bar_create(void)
{
    return (ProgressBar){.is_enabled = isatty(STDERR_FILENO)};
}

void progress_bar_erase(ProgressBar *bar)
{
    if (bar->stage)
        fprintf(stderr, "\r%*s\r", BAR_LINE_WIDTH, "");
    bar->stage = NULL;
}

void progress_bar_show(ProgressBar *bar, const char *stage, double portion)
{
    int percent = (int)(100 * portion);
    if (!bar->is_enabled || (stage == bar->stage && percent == bar->percent))
        return;
    bar->stage = stage;
    bar->percent = percent;
    int width = sizeof FULL - 1;
    fprintf(stderr, "\rbaking %-9.9s [%-*.*s] %3d%%", stage, width, width * percent / 100, FULL,
            percent);
}
