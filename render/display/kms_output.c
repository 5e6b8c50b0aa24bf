#include "render/display/kms_output.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

/* How trying a card ended. Of several failures, the one latest in this list is reported. */
typedef enum Outcome {
    OUTCOME_NO_CARD,
    OUTCOME_NO_SCREEN,
    OUTCOME_DENIED,
    OUTCOME_TAKEN,
    OUTCOME_TOO_SMALL,
    OUTCOME_FOUND
} Outcome;

static const char *const FAILURES[] = {
    [OUTCOME_NO_CARD] = "no graphics card here has a KMS driver",
    [OUTCOME_NO_SCREEN] = "no screen is connected",
    [OUTCOME_DENIED] = "permission denied",
    [OUTCOME_TAKEN] = "another program has the screen; leave that one first",
    [OUTCOME_TOO_SMALL] = "the screen has no mode that large; ask for a smaller --size",
};

static int32_t area(const drmModeModeInfo *mode)
{
    return mode->hdisplay * mode->vdisplay;
}

static int rank_mode(const drmModeModeInfo *mode, bool is_own, Extent size)
{
    if (mode->hdisplay < size.width || mode->vdisplay < size.height)
        return 0;
    bool exact = mode->hdisplay == size.width && mode->vdisplay == size.height;
    return 1 + is_own + 2 * exact;
}

/* The kernel lists the screen's own mode first, and faster modes before slower ones. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count, Extent size)
{
    const drmModeModeInfo *best = NULL;
    int best_rank = 0;
    for (int i = 0; i < count; i++) {
        int rank = rank_mode(&modes[i], i == 0, size);
        if (rank > best_rank || (best && rank == best_rank && area(&modes[i]) < area(best))) {
            best = &modes[i];
            best_rank = rank;
        }
    }
    return best;
}

int64_t kms_output_period(const drmModeModeInfo *mode)
{
    if (!mode->clock || !mode->htotal || !mode->vtotal)
        return 1000000000 / 60;
    int64_t period = (int64_t)mode->htotal * mode->vtotal * 1000000 / mode->clock; /* of kHz */
    return mode->flags & DRM_MODE_FLAG_INTERLACE ? period / 2 : period;
}

/* The one that drives the connector now, or else one that can, or else 0. */
static uint32_t choose_crtc(int card, const drmModeRes *resources,
                            const drmModeConnector *connector)
{
    uint32_t crtc = 0;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoders[i]);
        if (!encoder)
            continue;
        if (encoder->encoder_id == connector->encoder_id && encoder->crtc_id)
            crtc = encoder->crtc_id;
        for (int k = 0; !crtc && k < resources->count_crtcs; k++)
            if (encoder->possible_crtcs >> k & 1)
                crtc = resources->crtcs[k];
        drmModeFreeEncoder(encoder);
    }
    return crtc;
}

static Outcome try_connector(KmsOutput *output, const drmModeRes *resources,
                             const drmModeConnector *connector, Extent size)
{
    output->connector = connector->connector_id;
    output->crtc = choose_crtc(output->card, resources, connector);
    if (!output->crtc || connector->count_modes == 0)
        return OUTCOME_NO_SCREEN;
    if (!drmIsMaster(output->card))
        return OUTCOME_TAKEN;
    const drmModeModeInfo *mode =
        kms_output_choose_mode(connector->modes, connector->count_modes, size);
    if (!mode)
        return OUTCOME_TOO_SMALL;
    output->mode = *mode;
    return OUTCOME_FOUND;
}

static Outcome try_card(KmsOutput *output, const char *path, drmModeConnection connection,
                        Extent size)
{
    output->card = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (output->card < 0)
        return errno == EACCES || errno == EPERM ? OUTCOME_DENIED : OUTCOME_NO_CARD;
    Outcome best = OUTCOME_NO_SCREEN;
    drmModeRes *resources = drmModeGetResources(output->card);
    for (int i = 0; resources && i < resources->count_connectors && best != OUTCOME_FOUND; i++) {
        drmModeConnector *connector = drmModeGetConnector(output->card, resources->connectors[i]);
        if (connector && connector->connection == connection) {
            Outcome outcome = try_connector(output, resources, connector, size);
            best = outcome > best ? outcome : best;
        }
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    if (best != OUTCOME_FOUND)
        close(output->card);
    return best;
}

bool kms_output_find(KmsOutput *output, Extent size, char error[DISPLAY_ERROR_SIZE])
{
    glob_t cards = {0};
    glob("/dev/dri/card*", 0, NULL, &cards);
    Outcome best = OUTCOME_NO_CARD;
    const char *best_path = "/dev/dri";
    /* A composite output cannot tell whether a screen is plugged in, so it is the last resort. */
    static const drmModeConnection PASSES[] = {DRM_MODE_CONNECTED, DRM_MODE_UNKNOWNCONNECTION};
    for (int pass = 0; pass < 2 && best < OUTCOME_TAKEN; pass++) {
        for (size_t i = 0; i < cards.gl_pathc && best != OUTCOME_FOUND; i++) {
            Outcome outcome = try_card(output, cards.gl_pathv[i], PASSES[pass], size);
            if (outcome > best) {
                best = outcome;
                best_path = cards.gl_pathv[i];
            }
        }
    }
    if (best != OUTCOME_FOUND)
        snprintf(error, DISPLAY_ERROR_SIZE, "%s: %s", best_path, FAILURES[best]);
    globfree(&cards);
    errno = best == OUTCOME_DENIED ? EACCES : ENODEV;
    return best == OUTCOME_FOUND;
}
