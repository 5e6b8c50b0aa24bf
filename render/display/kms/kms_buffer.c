#include "render/display/kms/kms_buffer.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <sys/mman.h>
#include <xf86drm.h>

static bool create(KmsBuffer *buffer, int card, const KmsOutput *output)
{
    bool is_small = output->format == PANEL_RGB565;
    struct drm_mode_create_dumb dumb = {
        .width = output->mode.hdisplay, .height = output->mode.vdisplay, .bpp = is_small ? 16 : 32};
    if (drmIoctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &dumb) != 0)
        return false;
    *buffer = (KmsBuffer){.handle = dumb.handle, .pitch = dumb.pitch, .size = dumb.size};
    uint32_t handles[4] = {dumb.handle}, pitches[4] = {dumb.pitch}, offsets[4] = {0};
    struct drm_mode_map_dumb map = {.handle = dumb.handle};
    if (drmModeAddFB2(card, dumb.width, dumb.height,
                      is_small ? DRM_FORMAT_RGB565 : DRM_FORMAT_XRGB8888, handles, pitches, offsets,
                      &buffer->framebuffer, 0) != 0 ||
        drmIoctl(card, DRM_IOCTL_MODE_MAP_DUMB, &map) != 0)
        return false;
    void *bytes =
        mmap64(NULL, dumb.size, PROT_READ | PROT_WRITE, MAP_SHARED, card, (off64_t)map.offset);
    buffer->bytes = bytes == MAP_FAILED ? NULL : bytes;
    return buffer->bytes != NULL;
}

bool kms_buffer_create(KmsBuffer *buffer, int card, const KmsOutput *output)
{
    if (create(buffer, card, output))
        return true;
    int cause = errno;
    kms_buffer_destroy(buffer, card);
    errno = cause;
    return false;
}

void kms_buffer_destroy(KmsBuffer *buffer, int card)
{
    if (buffer->bytes)
        munmap(buffer->bytes, buffer->size);
    if (buffer->framebuffer)
        drmModeRmFB(card, buffer->framebuffer);
    if (buffer->handle)
        drmIoctl(card, DRM_IOCTL_MODE_DESTROY_DUMB,
                 &(struct drm_mode_destroy_dumb){.handle = buffer->handle});
    *buffer = (KmsBuffer){0};
}
