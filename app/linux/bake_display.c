#include "app/linux/bake_display.h"

#include <stdio.h>
#include <unistd.h>

#include "app/message.h"

enum { WARNINGS_SHOWN = 40, BAR_LINE_WIDTH = 54 };

static const char FULL[] = "##############################";

BakeDisplay bake_display_create(void)
{
    return (BakeDisplay){.has_bar = isatty(STDERR_FILENO)};
}

static void erase_bar(BakeDisplay *display)
{
    if (display->stage)
        fprintf(stderr, "\r%*s\r", BAR_LINE_WIDTH, "");
    display->stage = NULL;
}

void bake_display_warn(BakeDisplay *display, const char *line)
{
    if (++display->warning_count > WARNINGS_SHOWN)
        return;
    erase_bar(display);
    message_note("warning: %s", line);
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

void bake_display_finish(BakeDisplay *display)
{
    erase_bar(display);
    if (display->warning_count > WARNINGS_SHOWN)
        message_note("warning: %d more are not shown", display->warning_count - WARNINGS_SHOWN);
}
