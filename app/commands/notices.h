/* Lines of text over a walk: on the HUD, or in the caption of a screen that has one. */
#pragma once

#include "app/viewer/hud/hud.h"
#include "app/viewer/viewer.h"

enum { NOTICE_SIZE = 768, HUD_AS_TEXT_SIZE = 4096 };

/* Seconds for a notice to stay in a caption. On the HUD, it stays as long as it takes to read. */
typedef enum NoticeTime { NOTICE_BRIEF = 1, NOTICE_USUAL = 3, NOTICE_LONG = 8 } NoticeTime;

/* Starts as all zero but for the screen and the viewer. */
typedef struct Notices {
    kl_screen *screen;
    Viewer *viewer;
    char notice[NOTICE_SIZE], banner[BANNER_SIZE], hud[HUD_AS_TEXT_SIZE];
    uint64_t notice_ends, banner_ends; /* by platform_nanoseconds(), or 0 if not timed */
} Notices;

void notices_show(Notices *notices, NoticeTime time, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Ends any notice. The banner stays until another takes its place, and "" takes it away. */
void notices_set_banner(Notices *notices, const char *text);

/* A banner that stays for as long as it takes to read. It may have many lines. */
void notices_flash_banner(Notices *notices, const char *text);

/* Takes away what has had its time. Call it before each frame. */
void notices_update(Notices *notices);

/* Adds the HUD to the overlay, or puts its words in the caption if there is one. */
void notices_draw_hud(Notices *notices, kl_renderer *renderer);

/* Takes away the banner, the notice and the caption. */
void notices_end(Notices *notices);
