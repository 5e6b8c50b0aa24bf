#include "render/display/kms_output.h"

#include <drm_fourcc.h>
#include <stdio.h>
#include <string.h>
#include <xf86drm.h>

static bool suits(const drmModeModeInfo *mode, const KmsWish *wish)
{
    if (mode->hdisplay > FRAME_SIZE_LIMIT || mode->vdisplay > FRAME_SIZE_LIMIT)
        return false;
    if (wish->rate && mode->vrefresh != (uint32_t)wish->rate)
        return false;
    return !wish->size.width ||
           (mode->hdisplay == wish->size.width && mode->vdisplay == wish->size.height);
}

/* The kernel lists the screen's own mode first, and faster modes before slower ones. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count,
                                              const KmsWish *wish)
{
    for (int i = 0; i < count; i++)
        if (suits(&modes[i], wish))
            return &modes[i];
    return NULL;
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
    int64_t period = (int64_t)mode->htotal * mode->vtotal * 1000000 / mode->clock; /* of kHz */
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

uint64_t kms_property(int card, uint32_t object, const char *name)
{
    uint64_t value = 0;
    drmModeObjectProperties *all = drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
    for (uint32_t i = 0; all && i < all->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card, all->props[i]);
        if (property && strcmp(property->name, name) == 0)
            value = all->prop_values[i];
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(all);
    return value;
}

/* The index of the one that drives the connector now, or else of one that can, or else -1. */
static int choose_crtc(int card, const drmModeRes *resources, const drmModeConnector *connector)
{
    int crtc = -1;
    for (int i = 0; i < connector->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(card, connector->encoders[i]);
        for (int k = 0; encoder && k < resources->count_crtcs; k++) {
            bool drives = encoder->encoder_id == connector->encoder_id &&
                          encoder->crtc_id == resources->crtcs[k];
            if (drives || (crtc < 0 && encoder->possible_crtcs >> k & 1))
                crtc = k;
        }
        drmModeFreeEncoder(encoder);
    }
    return crtc;
}

/* Asks the CRTC's primary plane. */
static bool find_format(PanelFormat *format, int card, int crtc_index)
{
    uint64_t depth = 0;
    drmGetCap(card, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    drmSetClientCap(card, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    drmModePlaneRes *planes = drmModeGetPlaneResources(card);
    bool found = false;
    for (uint32_t i = 0; planes && i < planes->count_planes && !found; i++) {
        drmModePlane *plane = drmModeGetPlane(card, planes->planes[i]);
        found = plane && plane->possible_crtcs >> crtc_index & 1 &&
                kms_property(card, plane->plane_id, "type") == DRM_PLANE_TYPE_PRIMARY &&
                kms_output_choose_format(format, plane->formats, plane->count_formats, depth);
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
    return found;
}

static KmsOutcome try_connector(KmsOutput *output, int card, const drmModeRes *resources,
                                const drmModeConnector *connector, const KmsWish *wish)
{
    int crtc = choose_crtc(card, resources, connector);
    if (crtc < 0 || connector->count_modes == 0)
        return KMS_NO_SCREEN;
    if (!drmIsMaster(card))
        return KMS_TAKEN;
    PanelFormat format = PANEL_XRGB8888;
    if (!find_format(&format, card, crtc))
        return KMS_NO_FORMAT;
    const drmModeModeInfo *mode =
        kms_output_choose_mode(connector->modes, connector->count_modes, wish);
    if (!mode)
        return KMS_NO_MODE;
    uint64_t top = kms_property(card, connector->connector_id, "panel orientation");
    *output = (KmsOutput){connector->connector_id, resources->crtcs[crtc], *mode, format,
                          top <= PANEL_RIGHT_UP ? (PanelTop)top : PANEL_TOP_UP};
    return KMS_FOUND;
}

static bool is_wished_for(const drmModeConnector *connector, const KmsWish *wish)
{
    char name[KMS_NAME_SIZE];
    kms_connector_name(connector, name);
    return !wish->connector || strcasecmp(name, wish->connector) == 0;
}

KmsOutcome kms_output_choose(KmsOutput *output, int card, const KmsWish *wish,
                             drmModeConnection connection)
{
    KmsOutcome best = wish->connector ? KMS_NO_CONNECTOR : KMS_NO_SCREEN;
    drmModeRes *resources = drmModeGetResources(card);
    for (int i = 0; resources && i < resources->count_connectors && best != KMS_FOUND; i++) {
        drmModeConnector *connector = drmModeGetConnector(card, resources->connectors[i]);
        if (connector && is_wished_for(connector, wish)) {
            KmsOutcome outcome = connector->connection == connection
                                     ? try_connector(output, card, resources, connector, wish)
                                     : KMS_NO_SCREEN;
            best = outcome > best ? outcome : best;
        }
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
    return best;
}
