/* A card that QEMU cannot emulate, made by taking libdrm's place: a Raspberry Pi with nothing in
 * its HDMI socket, and a composite output whose state is unknown and whose encoder is not bound. */
#include "app/linux/cards.h"

#include <drm_fourcc.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "tests/support/suite.h"

enum { HDMI = 10, COMPOSITE, ENCODER, FIRST_CRTC, SECOND_CRTC, PLANE, TYPE };

static void *copy(const void *bytes, size_t size)
{
    return memcpy(malloc(size), bytes, size);
}

/* libdrm frees each array that it is handed. */
#define NEW(type, ...) copy((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

drmModeRes *drmModeGetResources(int fd)
{
    (void)fd;
    return NEW(drmModeRes, {.count_crtcs = 2,
                            .crtcs = NEW(uint32_t, FIRST_CRTC, SECOND_CRTC),
                            .count_connectors = 2,
                            .connectors = NEW(uint32_t, HDMI, COMPOSITE)});
}

drmModeConnector *drmModeGetConnector(int fd, uint32_t connectorId)
{
    (void)fd;
    return NEW(drmModeConnector, {.connector_id = connectorId,
                                  .connection = connectorId == HDMI ? DRM_MODE_DISCONNECTED
                                                                    : DRM_MODE_UNKNOWNCONNECTION,
                                  .count_modes = 1,
                                  .modes = NEW(drmModeModeInfo, {.hdisplay = 720, .vdisplay = 576}),
                                  .count_encoders = 1,
                                  .encoders = NEW(uint32_t, ENCODER)});
}

drmModeEncoder *drmModeGetEncoder(int fd, uint32_t encoder_id)
{
    (void)fd;
    return NEW(drmModeEncoder, {.encoder_id = encoder_id, .possible_crtcs = 2});
}

drmModePlaneRes *drmModeGetPlaneResources(int fd)
{
    (void)fd;
    return NEW(drmModePlaneRes, {1, NEW(uint32_t, PLANE)});
}

drmModePlane *drmModeGetPlane(int fd, uint32_t plane_id)
{
    (void)fd;
    return NEW(drmModePlane, {.plane_id = plane_id,
                              .possible_crtcs = 2,
                              .count_formats = 1,
                              .formats = NEW(uint32_t, DRM_FORMAT_RGB565)});
}

drmModeObjectProperties *drmModeObjectGetProperties(int fd, uint32_t object_id,
                                                    uint32_t object_type)
{
    (void)fd, (void)object_type;
    return NEW(drmModeObjectProperties,
               {object_id == PLANE, NEW(uint32_t, TYPE), NEW(uint64_t, DRM_PLANE_TYPE_PRIMARY)});
}

drmModePropertyRes *drmModeGetProperty(int fd, uint32_t propertyId)
{
    (void)fd;
    return NEW(drmModePropertyRes, {.prop_id = propertyId, .name = "type"});
}

int drmIsMaster(int fd)
{
    (void)fd;
    return true;
}

static int open_card(void *access, const char *path)
{
    (void)access, (void)path;
    return INT16_MAX;
}

static void close_card(void *access, int file)
{
    (void)access, (void)file;
}

START_TEST(a_composite_output_is_used_when_nothing_else_is_there)
{
    Access access = {.functions = &(AccessFunctions){.open = open_card, .close = close_card}};
    Card card;
    char error[DISPLAY_ERROR_SIZE];
    ck_assert_int_eq(cards_search(&card, &access, "/dev/null", &(KmsWish){0}, error), KMS_FOUND);
    ck_assert_uint_eq(card.output.connector, COMPOSITE);
    ck_assert_uint_eq(card.output.crtc, SECOND_CRTC);
    ck_assert_int_eq(card.output.mode.vdisplay, 576);
    ck_assert_int_eq(card.output.format, PANEL_RGB565);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_composite_output_is_used_when_nothing_else_is_there);
}
