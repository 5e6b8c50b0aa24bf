/* The body of the viewer's game loop, which is the same on every platform: ticks, the HUD, a frame
 * and F12's pictures. Each platform's walk.c has the loop around it. */
#pragma once

#include "app/commands/notices.h"
#include "app/commands/session.h"

/* Starts as all zero but for the screen and the viewer of its notices. */
typedef struct Walker {
    Notices notices;
    int32_t pictures_wanted; /* presses that wait for a frame */
} Walker;

/* Call it after each kl_screen_wait(). If the screen fails in it, the next wait says so. */
void walk_step(Walker *walker, Session *session);
