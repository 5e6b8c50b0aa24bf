/* What the baker shows on standard error: warnings, and on a terminal a progress bar. */
#pragma once

#include <stdbool.h>

typedef struct BakeDisplay {
    bool has_bar;
    const char *stage; /* what the bar shows now, or NULL if it is not there */
    int percent;
    int warning_count;
} BakeDisplay;

BakeDisplay bake_display_create(void);

/* Past the first few dozen, warnings are only counted. */
void bake_display_warn(BakeDisplay *display, const char *line);
void bake_display_progress(BakeDisplay *display, const char *stage, double portion);

/* Takes the bar away, and says how many warnings were not shown. */
void bake_display_finish(BakeDisplay *display);
