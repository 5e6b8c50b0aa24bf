/* What a kl_screen holds, and the back end that each platform gives it: app/linux/seat and
 * app/dos/seat. There is one screen at a time, so a back end keeps its own state in a static. */
#pragma once

#include "app/library/handles.h"
#include "app/library/screen/ticker.h"
#include "input/input.h"

struct kl_screen {
    kl_screen_def def;   /* checked; its renderer has the jobs to draw with */
    kl_screen_info info; /* the back end keeps this up to date */
    Bindings bindings;
    Input input;
    Ticker ticker;
    kl_renderer *renderer; /* or NULL; kl_renderer_destroy() clears this */
    kl_jobs own_jobs;      /* all zero if the program has given its own */
    bool has_ended;        /* the devices have been given back for good */
    kl_error error;
};

/* The usual bindings, changed by those of a def that has been checked. */
Bindings screen_def_bindings(const kl_screen_def *def);

/* ---- The back end. Those that return a bool fill in the screen's error if they fail. ---- */

/* The platform's part of kl_screen_check(). */
kl_status backend_check(const kl_screen_def *def, kl_error *error);

/* Takes the display and the input devices. On failure it keeps nothing. */
bool backend_open(kl_screen *screen);

/* Gives them back, unless it has done so already. The platform does the same at exit(). */
void backend_close(void);

/* Reads the devices into the screen's input, and aims its ticker. Returns false to end the screen,
 * with or without an error. */
bool backend_wait(kl_screen *screen);

/* `def` has the size of a frame. Returns NULL on failure. */
kl_renderer *backend_create_renderer(kl_screen *screen, kl_world *world, kl_renderer_def def);

/* Draws with the screen's renderer, and shows the frame. */
bool backend_draw(kl_screen *screen, const kl_view *view);

/* The frame that is being shown. The screen's renderer has drawn it. */
kl_frame backend_capture(kl_screen *screen);

/* Copies the text. It is called only if the screen's info says that it has a caption. */
void backend_set_caption(const char *text);
