#include "app/linux/seat/cards.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

static const char *const FAILURES[] = {
    [KMS_NO_CARD] = "no graphics card with a KMS driver is there",
    [KMS_NO_CONNECTOR] = "no connector has that name; see kinlamp devices",
    [KMS_NO_SCREEN] = "no screen is connected; see kinlamp devices",
    [KMS_DENIED] = "permission denied",
    [KMS_TAKEN] = "another program has the screen; leave that one first",
    [KMS_NO_FORMAT] = "the screen takes neither XRGB8888 nor RGB565",
    [KMS_NO_MODE] = "the screen has no such mode; see kinlamp devices",
};

static KmsOutcome try_card(Card *card, Access *access, const char *path, const KmsRequest *request,
                           drmModeConnection connection)
{
    card->file = access->functions->open(access, path);
    if (card->file < 0)
        return errno == EACCES || errno == EPERM ? KMS_DENIED : KMS_NO_CARD;
    KmsOutcome outcome = kms_output_choose(&card->output, card->file, request, connection);
    if (outcome != KMS_FOUND) {
        access->functions->close(access, card->file);
        card->file = -1;
    }
    return outcome;
}

KmsOutcome cards_search(Card *card, Access *access, const char *name, const KmsRequest *request,
                        char error[DISPLAY_ERROR_SIZE])
{
    char pattern[DISPLAY_ERROR_SIZE / 2] = CARD_PATTERN;
    if (name)
        snprintf(pattern, sizeof pattern, "%s%s%s", strchr(name, '/') ? "" : "/dev/dri/",
                 isdigit((unsigned char)*name) ? "card" : "", name);
    glob_t cards = {0};
    glob(pattern, 0, NULL, &cards);
    KmsOutcome best = KMS_NO_CARD;
    const char *best_path = name ? pattern : "/dev/dri";
    /* A composite output cannot tell whether a screen is plugged in, so it is the last resort. */
    static const drmModeConnection PASSES[] = {DRM_MODE_CONNECTED, DRM_MODE_UNKNOWNCONNECTION};
    for (int pass = 0; pass < 2 && best < KMS_TAKEN; pass++) {
        for (size_t i = 0; i < cards.gl_pathc && best != KMS_FOUND; i++) {
            KmsOutcome outcome = try_card(card, access, cards.gl_pathv[i], request, PASSES[pass]);
            if (outcome > best) {
                best = outcome;
                best_path = outcome < KMS_DENIED ? best_path : cards.gl_pathv[i];
            }
        }
    }
    if (best != KMS_FOUND)
        snprintf(error, DISPLAY_ERROR_SIZE, "%s: %s", best_path, FAILURES[best]);
    globfree(&cards);
    return best;
}
