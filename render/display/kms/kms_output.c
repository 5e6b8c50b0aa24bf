#include "render/display/kms/kms_output.h"

#include <drm_fourcc.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

static bool suits(const drmModeModeInfo *mode, const KmsRequest *request)
{
    if (mode->hdisplay > FRAME_SIZE_LIMIT || mode->vdisplay > FRAME_SIZE_LIMIT)
        return false;
    if (request->rate && mode->vrefresh != (uint32_t)request->rate)
        return false;
    return !request->size.width ||
           (mode->hdisplay == request->size.width && mode->vdisplay == request->size.height);
}

static bool has_same_timing(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return a->clock == b->clock && a->hdisplay == b->hdisplay && a->vdisplay == b->vdisplay &&
           a->htotal == b->htotal && a->vtotal == b->vtotal && a->flags == b->flags;
}

/* The kernel lists the screen's own mode first, and faster modes before slower ones. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count,
                                              const KmsRequest *request,
                                              const drmModeModeInfo *current)
{
    const drmModeModeInfo *best = NULL;
    for (const drmModeModeInfo *mode = modes; mode < modes + count; mode++) {
        if (!suits(mode, request))
            continue;
        if (current && has_same_timing(mode, current))
            return mode;
        if (!best || mode->type & ~best->type & DRM_MODE_TYPE_USERDEF)
            best = mode;
    }
    return best;
}

/* A driver that likes 16 bits takes XRGB only by converting every frame. */
bool kms_output_choose_format(PanelFormat *format, const uint32_t *offered, uint32_t count,
                              uint64_t preferred_depth)
{
    bool has_xrgb = false, has_rgb565 = false;
    for (uint32_t i = 0; i < count; i++) {
        has_xrgb |= offered[i] == DRM_FORMAT_XRGB8888;
        has_rgb565 |= offered[i] == DRM_FORMAT_RGB565;
    }
    *format = has_rgb565 && (!has_xrgb || preferred_depth == 16) ? PANEL_RGB565 : PANEL_XRGB8888;
    return has_xrgb || has_rgb565;
}

int64_t kms_output_period(const drmModeModeInfo *mode)
{
    if (!mode->clock || !mode->htotal || !mode->vtotal)
        return 1000000000 / 60;
    int64_t period =
        (int64_t)mode->htotal * mode->vtotal * 1000000 / mode->clock; /* the clock is in kHz */
    if (mode->flags & DRM_MODE_FLAG_INTERLACE)
        period /= 2;
    /* SPI panels have no refresh, and make up a clock of 1 kHz. */
    return period < 1000000000 / 20 ? period : 1000000000 / 60;
}

void kms_connector_name(const drmModeConnector *connector, char name[KMS_NAME_SIZE])
{
    const char *type = drmModeGetConnectorTypeName(connector->connector_type);
    snprintf(name, KMS_NAME_SIZE, "%s-%u", type ? type : "Unknown", connector->connector_type_id);
}

typedef struct KmsProperty {
    uint32_t id;
    uint64_t value;
} KmsProperty;

/* Returns all zero if the driver has no property of that name. */
static KmsProperty find_property(int card, uint32_t object, const char *name)
{
    KmsProperty found = {0};
    drmModeObjectProperties *all = drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card, all->props[i]);
        if (property && strcmp(property->name, name) == 0)
            found = (KmsProperty){all->props[i], all->prop_values[i]};
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return found;
}

uint64_t kms_property(int card, uint32_t object, const char *name)
{
    return find_property(card, object, name).value;
}

void kms_output_set_rotation(const KmsOutput *output, int card)
{
    KmsProperty rotation = find_property(card, output->plane, "rotation");
    if (rotation.id && rotation.value != output->rotation)
        drmModeObjectSetProperty(card, output->plane, DRM_MODE_OBJECT_PLANE, rotation.id,
                                 output->rotation);
}

int32_t kms_output_turns(const KmsOutput *output)
{
    static const int32_t TURNS[] = {
        [PANEL_RIGHT_UP] = 1, [PANEL_BOTTOM_UP] = 2, [PANEL_LEFT_UP] = 3};
    return output->rotation & DRM_MODE_ROTATE_180 ? 2 : TURNS[output->top];
}

/* The index of the CRTC that drives the connector now, or else of one that can, or else -1. */
static int choose_crtc(int card, const drmModeRes *resources, const drmModeConnector *connector,
                       bool *is_driving)
{
    int crtc = -1;
    *is_driving = false;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoders[i]);
        for (int k = 0; encoder && k < resources->count_crtcs; k++) {
            bool drives = encoder->encoder_id == connector->encoder_id &&
                          encoder->crtc_id == resources->crtcs[k];
            if (drives || (crtc < 0 && encoder->possible_crtcs >> k & 1))
                crtc = k;
            *is_driving |= drives;
        }
        drmModeFreeEncoder(encoder);
    }
    return crtc;
}

/* Finds the primary plane of the output's CRTC, and a format that it takes. Where several could
 * serve, the one that is on that CRTC now is right. */
static bool choose_plane(KmsOutput *output, int card, int crtc_index)
{
    uint64_t depth = 0;
    drmGetCap(card, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    drmSetClientCap(card, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    drmModePlaneRes *planes = drmModeGetPlaneResources(card);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(card, planes->planes[i]);
        PanelFormat format = PANEL_XRGB8888;
        if (plane && plane->possible_crtcs >> crtc_index & 1 &&
            (!output->plane || plane->crtc_id == output->crtc) &&
            kms_property(card, plane->plane_id, "type") == DRM_PLANE_TYPE_PRIMARY &&
            kms_output_choose_format(&format, plane->formats, plane->count_formats, depth)) {
            output->plane = plane->plane_id;
            output->format = format;
        }
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    return output->plane != 0;
}

/* The kernel's console has the plane do a half turn or a reflection if it can, and setting a mode
 * leaves that in place. The half turn is the sum of the panel's orientation and any rotate= on the
 * command line, so nothing is left to do. A quarter turn is another program's, and is undone. */
static void choose_rotation(KmsOutput *output, int card)
{
    uint64_t top = kms_property(card, output->connector, "panel orientation");
    output->rotation = kms_property(card, output->plane, "rotation");
    if (output->rotation & (DRM_MODE_ROTATE_90 | DRM_MODE_ROTATE_270))
        output->rotation = DRM_MODE_ROTATE_0;
    output->top = top > PANEL_RIGHT_UP || output->rotation & DRM_MODE_ROTATE_180 ? PANEL_TOP_UP
                                                                                 : (PanelTop)top;
}

static KmsOutcome try_connector(KmsOutput *output, int card, const drmModeRes *resources,
                                const drmModeConnector *connector, const KmsRequest *request)
{
    bool is_driving = false;
    int crtc = choose_crtc(card, resources, connector, &is_driving);
    if (crtc < 0 || connector->count_modes == 0)
        return KMS_NO_SCREEN;
    if (!drmIsMaster(card))
        return KMS_TAKEN;
    *output = (KmsOutput){.connector = connector->connector_id, .crtc = resources->crtcs[crtc]};
    if (!choose_plane(output, card, crtc))
        return KMS_NO_FORMAT;
    drmModeCrtc *now =
        is_driving && !request->is_new_screen ? drmModeGetCrtc(card, output->crtc) : NULL;
    const drmModeModeInfo *mode =
        kms_output_choose_mode(connector->modes, connector->count_modes, request,
                               now && now->mode_valid ? &now->mode : NULL);
    drmModeFreeCrtc(now);
    if (!mode)
        return KMS_NO_MODE;
    output->mode = *mode;
    choose_rotation(output, card);
    return KMS_FOUND;
}

static bool is_requested(const drmModeConnector *connector, const KmsRequest *request)
{
    char name[KMS_NAME_SIZE];
    kms_connector_name(connector, name);
    return !request->connector || strcasecmp(name, request->connector) == 0;
}

KmsOutcome kms_output_choose(KmsOutput *output, int card, const KmsRequest *request,
                             drmModeConnection connection)
{
    KmsOutcome best = request->connector ? KMS_NO_CONNECTOR : KMS_NO_SCREEN;
    drmModeRes *resources = drmModeGetResources(card);
    for (int i = 0; resources && i < resources->count_connectors && best != KMS_FOUND; i++) {
        drmModeConnector *connector = drmModeGetConnector(card, resources->connectors[i]);
        if (connector && is_requested(connector, request)) {
            KmsOutcome outcome = connector->connection == connection
                                     ? try_connector(output, card, resources, connector, request)
                                     : KMS_NO_SCREEN;
            best = outcome > best ? outcome : best;
        }
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    return best;
}
