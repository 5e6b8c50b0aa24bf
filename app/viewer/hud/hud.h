/* The HUD, which is drawn over the view: a crosshair and a few lines of text. */
#pragma once

#include <stdbool.h>

#include "app/viewer/hud/pages.h"
#include "app/viewer/hud/prompt.h"

enum { HUD_TEXT_SIZE = 160, BANNER_SIZE = 2048, HUD_READOUT_LAMPS = 6, READOUT_SIZE = 512 };

typedef struct Hud {
    char title[HUD_TEXT_SIZE], notice[HUD_TEXT_SIZE];
    int32_t title_ticks, keys_ticks, notice_ticks; /* left until each is hidden */
    char stats[HUD_TEXT_SIZE];                     /* the frame time and position, or empty */
    char banner[BANNER_SIZE];                      /* a message at the top that stays, or empty */
    char readout[READOUT_SIZE];                    /* see readout.h; empty unless it is shown */
    Page page;
    Prompt prompt;
    LevelList level_list;
    int32_t level_count, chosen; /* the length of `level_list`, and the row that is selected */
    bool is_shown;               /* a page, the banner and the readout are drawn regardless */
    bool paused, is_touring;
} Hud;

Hud hud_create(const char *title);

/* Shows a notice for `ticks`, or for as long as it takes to read if that is longer. */
void hud_notice(Hud *hud, const char *text, int32_t ticks);

/* Shows the main keys for a while, in place of any notice. */
void hud_show_keys(Hud *hud);

void hud_tick(Hud *hud);

/* These two add to the overlay of the next frame. */
void hud_draw(const Hud *hud, kl_renderer *renderer);
void hud_draw_crosshair(const Hud *hud, kl_renderer *renderer);

/* Writes the text that hud_draw() would draw, as lines for a terminal. */
void hud_write_text(const Hud *hud, Writer *writer);
