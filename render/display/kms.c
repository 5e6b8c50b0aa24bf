#include "render/display/kms.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "render/display/kms_output.h"

typedef struct Buffer {
    uint32_t framebuffer;
    Canvas screen;
    size_t size; /* bytes */
} Buffer;

typedef struct Kms {
    Display display;
    KmsOutput output;
    drmModeCrtc *before; /* what the screen showed when we came */
    Buffer buffers[2];
    int front;
    bool acquired, flipping;
} Kms;

static bool fail(const Kms *kms, const char *action)
{
    snprintf(kms->display.error, DISPLAY_ERROR_SIZE, "KMS cannot %s at %dx%d: %s", action,
             kms->output.mode.hdisplay, kms->output.mode.vdisplay, strerror(errno));
    return false;
}

/* The kernel clears it, and frees it once it is unmapped and the card is closed. */
static bool create_buffer(const KmsOutput *output, Buffer *buffer)
{
    struct drm_mode_create_dumb dumb = {
        .width = output->mode.hdisplay, .height = output->mode.vdisplay, .bpp = 32};
    if (drmIoctl(output->card, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) != 0)
        return false;
    uint32_t handles[4] = {dumb.handle}, pitches[4] = {dumb.pitch}, offsets[4] = {0};
    struct drm_mode_map_dumb map = {.handle = dumb.handle};
    if (drmModeAddFB2(output->card, dumb.width, dumb.height, DRM_FORMAT_XRGB8888, handles, pitches,
                      offsets, &buffer->framebuffer, 0) != 0 ||
        drmIoctl(output->card, DRM_IOCTL_MODE_MAP_DUMB, &map) != 0)
        return false;
    void *pixels = mmap64(NULL, dumb.size, PROT_READ | PROT_WRITE, MAP_SHARED, output->card,
                          (off64_t)map.offset);
    if (pixels == MAP_FAILED)
        return false;
    buffer->screen = (Canvas){.pixels = pixels, .pitch = dumb.pitch / sizeof(uint32_t)};
    buffer->size = dumb.size;
    return true;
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
    (void)now;
    Kms *kms = (Kms *)display;
    drmEventContext events = {.version = 2, .page_flip_handler = note_flip};
    if (kms->flipping && drmHandleEvent(kms->output.card, &events) != 0 && errno != EAGAIN) {
        fail(kms, "finish a page flip");
        return DISPLAY_FAILED;
    }
    return kms->acquired && !kms->flipping ? DISPLAY_READY : DISPLAY_BUSY;
}

static Canvas canvas(Display *display)
{
    const Kms *kms = (Kms *)display;
    Canvas centre = kms->buffers[!kms->front].screen;
    centre.pixels += (kms->output.mode.vdisplay - display->size.height) / 2 * centre.pitch +
                     (kms->output.mode.hdisplay - display->size.width) / 2;
    return centre;
}

static bool show(Display *display, int64_t now)
{
    (void)now;
    Kms *kms = (Kms *)display;
    if (drmModePageFlip(kms->output.card, kms->output.crtc, kms->buffers[!kms->front].framebuffer,
                        DRM_MODE_PAGE_FLIP_EVENT, kms) != 0)
        return fail(kms, "flip pages");
    kms->front = !kms->front;
    kms->flipping = true;
    return true;
}

static void close_display(Display *display)
{
    Kms *kms = (Kms *)display;
    drmModeCrtc *before = kms->before;
    /* Otherwise the screen would go off with our buffers, and take a second to come back. */
    if (kms->acquired && before && before->mode_valid)
        drmModeSetCrtc(kms->output.card, before->crtc_id, before->buffer_id, before->x, before->y,
                       &kms->output.connector, 1, &before->mode);
    drmModeFreeCrtc(before);
    for (int i = 0; i < 2; i++)
        if (kms->buffers[i].size)
            munmap(kms->buffers[i].screen.pixels, kms->buffers[i].size);
    close(kms->output.card);
    free(kms);
}

static const DisplayFunctions FUNCTIONS = {
    .update = update, .canvas = canvas, .show = show, .close = close_display};

Display *kms_open(Extent size, char error[DISPLAY_ERROR_SIZE])
{
    KmsOutput output;
    if (!kms_output_find(&output, size, error))
        return NULL;
    Kms *kms = calloc(1, sizeof *kms);
    if (!kms) {
        snprintf(error, DISPLAY_ERROR_SIZE, "out of memory");
        close(output.card);
        return NULL;
    }
    kms->output = output;
    kms->before = drmModeGetCrtc(output.card, output.crtc);
    kms->display = (Display){
        .functions = &FUNCTIONS,
        .size = size.width ? size : (Extent){output.mode.hdisplay, output.mode.vdisplay},
        .period = kms_output_period(&output.mode),
        .wake = {.fd = output.card, .events = POLLIN},
        .error = error,
    };
    if (create_buffer(&output, &kms->buffers[0]) && create_buffer(&output, &kms->buffers[1]))
        return &kms->display;
    fail(kms, "make two XRGB buffers");
    close_display(&kms->display);
    errno = ENODEV;
    return NULL;
}

bool kms_acquire(Display *display)
{
    Kms *kms = (Kms *)display;
    KmsOutput *output = &kms->output;
    if (!drmIsMaster(output->card) && drmSetMaster(output->card) != 0)
        return fail(kms, "take the screen back");
    if (drmModeSetCrtc(output->card, output->crtc, kms->buffers[kms->front].framebuffer, 0, 0,
                       &output->connector, 1, &output->mode) != 0)
        return fail(kms, "set the mode");
    kms->acquired = true;
    return true;
}

void kms_release(Display *display)
{
    Kms *kms = (Kms *)display;
    drmDropMaster(kms->output.card);
    kms->acquired = false;
}
