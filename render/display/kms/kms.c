#include "render/display/kms/kms.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "data/math/hash.h"
#include "render/display/kms/kms_buffer.h"
#include "render/display/kms/kms_hotplug.h"

static const int64_t POLL_INTERVAL = 500000000; /* between looks at the connectors */
static const int64_t FLIP_TIMEOUT = 1000000000; /* after which the event of a flip counts as lost */

/* Hashes of the states and modes of all the card's connectors, and of the one in use. Either is 0
 * if no screen is connected there. */
typedef struct ConnectorHashes {
    uint32_t all, ours;
} ConnectorHashes;

typedef struct Kms {
    Display display;
    KmsOptions given;
    KmsOutput output;
    drmModeCrtc *before; /* what the screen showed when we came */
    uint32_t first_connector;
    KmsBuffer front, back; /* `back` is all zero if the driver cannot flip */
    Panel panel;
    ConnectorHashes hashes;
    int hotplug_file;
    int64_t polled_at, flipped_at;
    bool wanted, acquired, plugged, flipping;
} Kms;

static bool fail(const Kms *kms, const char *action)
{
    snprintf(kms->display.error, DISPLAY_ERROR_SIZE, "KMS cannot %s at %dx%d: %s; try another mode",
             action, kms->output.mode.hdisplay, kms->output.mode.vdisplay, strerror(errno));
    return false;
}

static void destroy_buffers(Kms *kms)
{
    kms_buffer_destroy(&kms->front, kms->given.card);
    kms_buffer_destroy(&kms->back, kms->given.card);
}

static uint32_t hash_connector(const drmModeConnector *connector)
{
    uint32_t hash = hash_word(hash_word(0, connector->connector_id), connector->connection);
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        hash = hash_word(hash_word(hash, mode->hdisplay), mode->vdisplay);
    }
    return hash | 1;
}

/* A probe can take a good part of a second, and make the screen flicker. */
static ConnectorHashes hash_connectors(const Kms *kms, bool probes)
{
    ConnectorHashes hashes = {0};
    int card = kms->given.card;
    drmModeRes *resources = drmModeGetResources(card);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        uint32_t id = resources->connectors[i];
        drmModeConnector *connector =
            probes ? drmModeGetConnector(card, id) : drmModeGetConnectorCurrent(card, id);
        if (connector && connector->connection != DRM_MODE_DISCONNECTED) {
            hashes.all = hash_word(hashes.all, hash_connector(connector));
            if (id == kms->output.connector)
                hashes.ours = hash_connector(connector);
        }
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    return hashes;
}

static bool fit_output(Kms *kms, const KmsOutput *output)
{
    destroy_buffers(kms);
    kms->output = *output;
    kms->hashes = hash_connectors(kms, false);
    kms->plugged = kms->hashes.ours != 0;
    if (!kms_buffer_create(&kms->front, kms->given.card, output))
        return fail(kms, "make a buffer");
    kms_buffer_create(&kms->back, kms->given.card, output); /* if this fails, one buffer will do */

    Display *display = &kms->display;
    kms->panel.size = (PixelSize){output->mode.hdisplay, output->mode.vdisplay};
    kms->panel.format = output->format;
    kms->panel.top = output->top;
    display->size = kms->given.size.width ? kms->given.size : panel_upright_size(&kms->panel);
    display->period = kms_output_period(&output->mode);
    display->is_stale = true;
    panel_fit(&kms->panel, display->size, kms->given.vga);
    return true;
}

static bool set_mode(Kms *kms)
{
    KmsOutput *output = &kms->output;
    kms_output_set_rotation(output, kms->given.card);
    return drmModeSetCrtc(kms->given.card, output->crtc, kms->front.framebuffer, 0, 0,
                          &output->connector, 1, &output->mode) == 0 ||
           errno == EACCES || /* a seat manager has just taken the screen, and will say so */
           fail(kms, "set the mode");
}

/* The screen that comes back may be another, or in another socket. */
static bool follow_hotplug(Kms *kms, int64_t now)
{
    kms->polled_at = now;
    int card = kms->given.card;
    ConnectorHashes before = kms->hashes;
    kms->hashes = hash_connectors(kms, kms_hotplug_take(kms->hotplug_file, card));
    if (kms->plugged && kms->hashes.ours == before.ours) {
        /* DisplayPort asks for the mode to be set again after a brief break. */
        if (kms_property(card, kms->output.connector, "link-status") == DRM_MODE_LINK_STATUS_BAD)
            set_mode(kms);
        return true;
    }
    kms->plugged = false;
    KmsOutput output;
    KmsRequest request = kms->given.request;
    request.is_new_screen = true;
    if (kms->hashes.all == before.all ||
        (kms_output_choose(&output, card, &request, DRM_MODE_CONNECTED) != KMS_FOUND &&
         kms_output_choose(&output, card, &request, DRM_MODE_UNKNOWNCONNECTION) != KMS_FOUND))
        return true;
    return fit_output(kms, &output) && set_mode(kms);
}

static void note_flip(int card, unsigned sequence, unsigned seconds, unsigned microseconds,
                      void *context)
{
    (void)card;
    (void)sequence;
    Kms *kms = context;
    kms->flipping = false;
    kms->display.shown_at = ((int64_t)seconds * 1000000 + microseconds) * 1000;
}

static DisplayState update(Display *display, int64_t now)
{
    Kms *kms = (Kms *)display;
    drmEventContext events = {.version = 2, .page_flip_handler = note_flip};
    if (kms->flipping)
        drmHandleEvent(kms->given.card, &events);
    if (now - kms->flipped_at > FLIP_TIMEOUT)
        kms->flipping = false;
    display->wake.fd = kms->flipping ? kms->given.card : -1;
    if (kms->flipping || !kms->wanted)
        return DISPLAY_BUSY;
    if (!kms->acquired) {
        /* The program that had the screen may be slow to let go. */
        if (!drmIsMaster(kms->given.card) && drmSetMaster(kms->given.card) != 0)
            return DISPLAY_BUSY;
        kms->acquired = display->is_stale = true;
        if (!follow_hotplug(kms, now) || (kms->plugged && !set_mode(kms)))
            return DISPLAY_FAILED;
    }
    if (now - kms->polled_at >= POLL_INTERVAL && !follow_hotplug(kms, now))
        return DISPLAY_FAILED;
    return kms->plugged ? DISPLAY_READY : DISPLAY_BUSY;
}

static Canvas canvas(Display *display)
{
    Kms *kms = (Kms *)display;
    const KmsBuffer *buffer = kms->back.bytes ? &kms->back : &kms->front;
    kms->panel.bytes = buffer->bytes;
    kms->panel.pitch = buffer->pitch;
    return panel_canvas(&kms->panel);
}

static void flip(Kms *kms, int64_t now)
{
    KmsBuffer drawn = kms->back;
    if (drmModePageFlip(kms->given.card, kms->output.crtc, drawn.framebuffer,
                        DRM_MODE_PAGE_FLIP_EVENT, kms) == 0) {
        kms->back = kms->front;
        kms->front = drawn;
        kms->flipping = true;
        kms->flipped_at = now;
        return;
    }
    kms->display.is_stale = true;
    if (errno != EBUSY && errno != EACCES) /* these pass: the card is behind, or being taken away */
        kms_buffer_destroy(&kms->back, kms->given.card);
}

static bool show(Display *display, int64_t now)
{
    Kms *kms = (Kms *)display;
    if (kms->back.bytes)
        flip(kms, now);
    else /* a driver that shows the buffer itself has no need of this, and refuses it */
        drmModeDirtyFB(kms->given.card, kms->front.framebuffer, NULL, 0);
    return true;
}

static void close_display(Display *display)
{
    Kms *kms = (Kms *)display;
    drmModeCrtc *before = kms->before;
    /* Otherwise the screen would go off with our buffers, and take a second to come back. */
    if (kms->acquired && before && before->mode_valid)
        drmModeSetCrtc(kms->given.card, before->crtc_id, before->buffer_id, before->x, before->y,
                       &kms->first_connector, 1, &before->mode);
    drmModeFreeCrtc(before);
    destroy_buffers(kms);
    if (kms->hotplug_file >= 0)
        close(kms->hotplug_file);
    free(kms);
}

static const DisplayFunctions FUNCTIONS = {
    .update = update, .canvas = canvas, .show = show, .close = close_display};

Display *kms_open(const KmsOptions *options, const KmsOutput *output)
{
    Kms *kms = calloc(1, sizeof *kms);
    if (!kms) {
        snprintf(options->error, DISPLAY_ERROR_SIZE, "out of memory");
        return NULL;
    }
    kms->display = (Display){
        .functions = &FUNCTIONS, .wake = {.fd = -1, .events = POLLIN}, .error = options->error};
    kms->given = *options;
    kms->before = drmModeGetCrtc(options->card, output->crtc);
    kms->first_connector = output->connector;
    kms->hotplug_file = kms_hotplug_open();
    if (fit_output(kms, output))
        return &kms->display;
    close_display(&kms->display);
    return NULL;
}

void kms_acquire(Display *display)
{
    ((Kms *)display)->wanted = true;
}

void kms_release(Display *display)
{
    Kms *kms = (Kms *)display;
    drmDropMaster(kms->given.card);
    kms->wanted = kms->acquired = false;
}
