/* The baker's progress bar, which it shows if standard error is a terminal. */
#pragma once

#include <stdbool.h>

typedef struct BakeDisplay {
    bool has_bar;
    const char *stage; /* what the bar shows now, or NULL if it is not there */
    int percent;
} BakeDisplay;

BakeDisplay bake_display_create(void);

void bake_display_progress(BakeDisplay *display, const char *stage, double portion);

/* Takes the bar away, so that a message may follow. */
void bake_display_erase(BakeDisplay *display);
