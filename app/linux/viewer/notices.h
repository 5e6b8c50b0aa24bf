/* Lines of text over the walk: on the HUD, or as the caption of a display that has one. */
#pragma once

#include "app/viewer/hud/hud.h"
#include "app/viewer/viewer.h"
#include "render/display/display.h"

enum { NOTICE_SIZE = 3 * DISPLAY_ERROR_SIZE, SPELT_HUD_SIZE = 4096 };

typedef enum NoticeTime {
    NOTICE_BRIEF = 1,
    NOTICE_USUAL = 3,
    NOTICE_LONG = 8
} NoticeTime; /* seconds */

typedef struct Notices {
    Display *display;
    Viewer *viewer;
    char notice[NOTICE_SIZE], banner[BANNER_SIZE], hud[SPELT_HUD_SIZE];
    char caption[BANNER_SIZE + NOTICE_SIZE + SPELT_HUD_SIZE + 2];
    int64_t notice_ends, banner_ends; /* or 0 */
} Notices;

/* The HUD keeps to its own time. */
void notices_show(Notices *notices, NoticeTime time, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* It ends any notice, and stays until another banner takes its place. "" takes it away. */
void notices_set_banner(Notices *notices, const char *text);

/* A banner that stays for as long as it takes to read. It may have many lines. */
void notices_flash_banner(Notices *notices, const char *text);

/* Before each frame. */
void notices_update(Notices *notices, int64_t now);

/* Adds the HUD to the overlay, or puts its words in the caption if there is one. */
void notices_draw_hud(Notices *notices, kl_renderer *renderer);

/* Takes away the banner, and the caption that the display has borrowed. */
void notices_end(Notices *notices);
