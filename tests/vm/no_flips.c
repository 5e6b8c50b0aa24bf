/* Preloaded, it makes any card one that cannot flip pages. */
#include <errno.h>
#include <xf86drmMode.h>

int drmModePageFlip(int fd, uint32_t crtc_id, uint32_t fb_id, uint32_t flags, void *user_data)
{
    (void)fd, (void)crtc_id, (void)fb_id, (void)flags, (void)user_data;
    errno = EINVAL;
    return -EINVAL;
}
