/* A renderer that draws into memory instead of a display. */
#pragma once

#include "app/session.h"

typedef struct Offscreen {
    Renderer *renderer;
    Canvas canvas; /* every row starts on a cache line, as in a display's buffer */
    int32_t width, height;
    Arena arena;
} Offscreen;

/* 1920x1080 unless the options give a size. On failure it prints the error and keeps nothing. */
bool offscreen_create(Offscreen *offscreen, const Session *session);
void offscreen_destroy(Offscreen *offscreen);
