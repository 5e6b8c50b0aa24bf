/* The baker's progress bar, which it shows if standard error is a terminal. */
#pragma once

#include <stdbool.h>

typedef struct ProgressBar {
    bool is_enabled;
    const char *stage; /* the stage that is shown, or NULL if the bar is not on the screen */
    int percent;
} ProgressBar;

ProgressBar progress_bar_create(void);

void progress_bar_show(ProgressBar *bar, const char *stage, double portion);

/* Takes the bar away, so that a message may follow. */
void progress_bar_erase(ProgressBar *bar);
