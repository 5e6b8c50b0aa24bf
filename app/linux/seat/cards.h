/* Looks through the graphics cards for one with a screen. */
#pragma once

#include "app/linux/seat/access.h"
#include "render/display/kms/kms_output.h"

#define CARD_PATTERN "/dev/dri/card*"

typedef struct Card {
    int file; /* opened through the Access; this process is its DRM master */
    KmsOutput output;
} Card;

/* `name` is a path, a name in /dev/dri or a card's number, or NULL for any card. Unless it finds
 * one, this writes `error`. */
KmsOutcome cards_search(Card *card, Access *access, const char *name, const KmsRequest *request,
                        char error[DISPLAY_ERROR_SIZE]);
