/* What is drawn over the view: a crosshair and a few lines of text. */
#pragma once

#include <stdbool.h>

#include "app/play/pages.h"
#include "app/play/prompt.h"

enum { HUD_TEXT_SIZE = 160 };

typedef struct Hud {
    char title[HUD_TEXT_SIZE], notice[HUD_TEXT_SIZE];
    int32_t title_ticks, notice_ticks; /* until each goes */
    char stats[HUD_TEXT_SIZE];         /* empty unless they are shown */
    Page page;
    Prompt prompt;
    Atlas atlas;
    int32_t level_count, chosen;
    bool paused;
} Hud;

Hud hud_create(const char *title);
void hud_notice(Hud *hud, const char *text);
void hud_tick(Hud *hud);

/* An OverlayFunction, whose context is a Hud. */
void hud_draw(const void *context, const Frame *frame, int32_t top, int32_t bottom);
