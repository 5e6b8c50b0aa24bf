/* Picks a connector of a graphics card, and a mode and a format for it. */
#pragma once

#include <xf86drmMode.h>

#include "render/display/panel.h"

enum { KMS_NAME_SIZE = 32 };

/* The connector and mode that were asked for. A field that is 0 or NULL accepts any. */
typedef struct KmsRequest {
    const char *connector;
    PixelSize size;
    int32_t rate;       /* refreshes a second */
    bool is_new_screen; /* the mode that the card is in was chosen for another */
} KmsRequest;

typedef struct KmsOutput {
    uint32_t connector, crtc;
    drmModeModeInfo mode;
    PanelFormat format;
    PanelTop top; /* what is left for us to turn, after the plane's own rotation */
    uint32_t plane;
    uint64_t rotation; /* the plane's, in DRM_MODE_ROTATE and DRM_MODE_REFLECT bits, or 0 */
} KmsOutput;

/* Of several failures, the one that comes latest in this list is reported. */
typedef enum KmsOutcome {
    KMS_NO_CARD,
    KMS_NO_CONNECTOR,
    KMS_NO_SCREEN,
    KMS_DENIED,
    KMS_TAKEN,
    KMS_NO_FORMAT,
    KMS_NO_MODE,
    KMS_FOUND
} KmsOutcome;

/* Tries the connectors that are in the state `connection`. Changes nothing. */
KmsOutcome kms_output_choose(KmsOutput *output, int card, const KmsRequest *request,
                             drmModeConnection connection);

/* Sets the plane's rotation back to the output's, in case another program has changed it. */
void kms_output_set_rotation(const KmsOutput *output, int card);

/* The quarter turns clockwise from the screen's own top to the picture's. */
int32_t kms_output_turns(const KmsOutput *output);

/* Returns a mode that suits the request, or NULL. Best is `current`, which may be NULL; then one
 * that video= on the kernel's command line has named; then the screen's own. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count,
                                              const KmsRequest *request,
                                              const drmModeModeInfo *current);

/* Picks among a plane's formats, given the bits a pixel that its driver likes best. */
bool kms_output_choose_format(PanelFormat *format, const uint32_t *offered, uint32_t count,
                              uint64_t preferred_depth);

/* Nanoseconds from one refresh to the next. */
int64_t kms_output_period(const drmModeModeInfo *mode);

/* Writes a connector's name as the kernel has it, such as HDMI-A-1. */
void kms_connector_name(const drmModeConnector *connector, char name[KMS_NAME_SIZE]);

/* The value of a property of a connector or a plane, or 0 if the driver has none of that name. */
uint64_t kms_property(int card, uint32_t object, const char *name);
