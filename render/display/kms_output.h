/* Picks a connector of a graphics card, and a mode and a format for it. Changes nothing. */
#pragma once

#include <xf86drmMode.h>

#include "render/display/panel.h"

enum { KMS_NAME_SIZE = 32 };

/* What is 0 or NULL is left to us. */
typedef struct KmsWish {
    const char *connector;
    Extent size;
    int32_t rate; /* refreshes a second */
} KmsWish;

typedef struct KmsOutput {
    uint32_t connector, crtc;
    drmModeModeInfo mode;
    PanelFormat format;
    PanelTop top;
} KmsOutput;

/* Of several failures, the one latest in this list is the one worth telling. */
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

/* Tries the connectors that are in the state `connection`. */
KmsOutcome kms_output_choose(KmsOutput *output, int card, const KmsWish *wish,
                             drmModeConnection connection);

/* The one that is wished for, or NULL. With no wish, the screen's own. */
const drmModeModeInfo *kms_output_choose_mode(const drmModeModeInfo *modes, int count,
                                              const KmsWish *wish);

/* Picks among a plane's formats, given the bits a pixel that its driver likes best. */
bool kms_output_choose_format(PanelFormat *format, const uint32_t *offered, uint32_t count,
                              uint64_t preferred_depth);

/* Nanoseconds from one refresh to the next. */
int64_t kms_output_period(const drmModeModeInfo *mode);

/* As the kernel names it, such as HDMI-A-1. */
void kms_connector_name(const drmModeConnector *connector, char name[KMS_NAME_SIZE]);

/* Of a connector or a plane. It is 0 if the driver has none of that name. */
uint64_t kms_property(int card, uint32_t object, const char *name);
