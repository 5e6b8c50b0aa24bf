/* The interactive loop: takes a screen and a keyboard, and gives them back. */
#pragma once

#include "app/linux/seat.h"
#include "app/session.h"
#include "render/renderer.h"

typedef enum DisplayChoice { DISPLAY_AUTO, DISPLAY_KMS, DISPLAY_TERMINAL } DisplayChoice;

typedef struct WalkOptions {
    DisplayChoice display;
    RendererOptions renderer; /* a width of 0 asks for the display's own size */
    Fixed16 fov;
    const char *card;
    KmsWish wish;
    const Settings *settings;
    Session *session; /* is saved before a signal ends the program */
} WalkOptions;

typedef enum WalkEnd {
    WALK_LEFT,       /* the player quit */
    WALK_FAILED,     /* the error has been printed */
    WALK_NO_DISPLAY, /* DISPLAY_AUTO found neither KMS nor a terminal */
} WalkEnd;

WalkEnd walk(const Level *level, Game *game, const WalkOptions *options);
