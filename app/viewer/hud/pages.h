/* The HUD's pages, which take the middle of the screen: help, and the list of levels. */
#pragma once

#include "app/viewer/hud/painter.h"

typedef enum Page { PAGE_NONE, PAGE_HELP, PAGE_LEVELS, PAGE_CONSOLE } Page;

/* The levels that the platform can open. It may put off looking for them until it is asked. */
typedef struct LevelList {
    void *context;
    int32_t (*count)(void *context);
    const char *(*name)(void *context, int32_t index); /* any thread may call this after `count` */
} LevelList;

void pages_draw_help(HudPainter painter);
void pages_draw_levels(HudPainter painter, const LevelList *level_list, int32_t count,
                       int32_t chosen);

/* The same pages as lines of text, for a terminal. */
void pages_write_help(Writer *writer);
void pages_write_levels(Writer *writer, const LevelList *level_list, int32_t count, int32_t chosen);
