#include "app/baker/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_LINE_WIDTH = 54 };

static const char FULL[] = "##############################";

BakeDisplay bake_display_create(void)
{
    return (BakeDisplay){.has_bar = isatty(STDERR_FILENO)};
}

void bake_display_erase(BakeDisplay *display)
{
    if (display->stage)
        fprintf(stderr, "\r%*s\r", BAR_LINE_WIDTH, "");
    display->stage = NULL;
}

void bake_display_progress(BakeDisplay *display, const char *stage, double portion)
{
    int percent = (int)(100 * portion);
    if (!display->has_bar || (stage == display->stage && percent == display->percent))
        return;
    display->stage = stage;
    display->percent = percent;
    int width = sizeof FULL - 1;
    fprintf(stderr, "\rbaking %-9.9s [%-*.*s] %3d%%", stage, width, width * percent / 100, FULL,
            percent);
}
