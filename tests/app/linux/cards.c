/* A card that QEMU cannot emulate, made by taking libdrm's place: a Raspberry Pi with nothing in
 * its HDMI socket, and a composite output whose state is unknown and whose encoder is not bound.
 * Its plane can rotate. */
#include "app/linux/seat/cards.h"

#include <drm_fourcc.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "tests/support/suite.h"

enum { HDMI = 10, COMPOSITE, ENCODER, FIRST_CRTC, SECOND_CRTC, PLANE, TYPE, ROTATION, ORIENTATION };

static uint64_t plane_rotation = DRM_MODE_ROTATE_0, panel_orientation;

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
    if (object_id != PLANE)
        return NEW(drmModeObjectProperties,
                   {1, NEW(uint32_t, ORIENTATION), NEW(uint64_t, panel_orientation)});
    return NEW(drmModeObjectProperties, {2, NEW(uint32_t, TYPE, ROTATION),
                                         NEW(uint64_t, DRM_PLANE_TYPE_PRIMARY, plane_rotation)});
}

drmModePropertyRes *drmModeGetProperty(int fd, uint32_t propertyId)
{
    (void)fd;
    return propertyId == TYPE       ? NEW(drmModePropertyRes, {.name = "type"})
           : propertyId == ROTATION ? NEW(drmModePropertyRes, {.name = "rotation"})
                                    : NEW(drmModePropertyRes, {.name = "panel orientation"});
}

int drmModeObjectSetProperty(int fd, uint32_t object_id, uint32_t object_type, uint32_t property_id,
                             uint64_t value)
{
    (void)fd;
    ck_assert(object_id == PLANE && object_type == DRM_MODE_OBJECT_PLANE &&
              property_id == ROTATION);
    plane_rotation = value;
    return 0;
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

static Card find_card(void)
{
    Access access = {.functions = &(AccessFunctions){.open = open_card, .close = close_card}};
    Card card;
    char error[DISPLAY_ERROR_SIZE];
    ck_assert_int_eq(cards_search(&card, &access, "/dev/null", &(KmsRequest){0}, error), KMS_FOUND);
    return card;
}

START_TEST(a_composite_output_is_used_when_nothing_else_is_there)
{
    Card card = find_card();
    ck_assert_uint_eq(card.output.connector, COMPOSITE);
    ck_assert_uint_eq(card.output.crtc, SECOND_CRTC);
    ck_assert_int_eq(card.output.mode.vdisplay, 576);
    ck_assert_int_eq(card.output.format, PANEL_RGB565);
}
END_TEST

START_TEST(the_picture_is_turned_once_by_the_plane_or_by_us)
{
    static const struct {
        uint64_t found, kept; /* the plane's rotation */
        PanelTop mounted, left_to_us;
        int32_t turns;
    } CASES[] = {
        {DRM_MODE_ROTATE_180, DRM_MODE_ROTATE_180, PANEL_BOTTOM_UP, PANEL_TOP_UP, 2},
        {DRM_MODE_ROTATE_0, DRM_MODE_ROTATE_0, PANEL_BOTTOM_UP, PANEL_BOTTOM_UP, 2},
        {DRM_MODE_ROTATE_180, DRM_MODE_ROTATE_180, PANEL_TOP_UP, PANEL_TOP_UP, 2}, /* rotate=180 */
        {DRM_MODE_ROTATE_270, DRM_MODE_ROTATE_0, PANEL_RIGHT_UP, PANEL_RIGHT_UP, 1},
    };
    plane_rotation = CASES[_i].found;
    panel_orientation = CASES[_i].mounted;
    Card card = find_card();
    ck_assert_int_eq(card.output.top, CASES[_i].left_to_us);
    ck_assert_int_eq(kms_output_turns(&card.output), CASES[_i].turns);
    plane_rotation = DRM_MODE_ROTATE_90; /* by a desktop on another terminal */
    kms_output_set_rotation(&card.output, card.file);
    ck_assert_uint_eq(plane_rotation, CASES[_i].kept);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_picture_is_turned_once_by_the_plane_or_by_us, 0, 4);
    tcase_add_test(tests, a_composite_output_is_used_when_nothing_else_is_there);
}
