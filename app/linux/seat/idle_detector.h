/* Says when a frame would be the same as the last, so that it need not be drawn.
 *
 * Time alone moves water, sky and rain, but only if they are in sight. So after the view has come
 * to rest, frames are drawn and compared until they too have been the same for a while. */
#pragma once

#include <stdbool.h>

#include "render/view/frame.h"

/* What decides a frame. The first two are any numbers that change when their subjects do. */
typedef struct FrameKey {
    uint32_t view, light;
    uint32_t milliseconds; /* of the viewer */
} FrameKey;

/* Starts as all zero. */
typedef struct IdleDetector {
    FrameKey drawn;
    uint32_t frame; /* a hash of the last, unless the view has just changed */
    uint32_t moved_at;
} IdleDetector;

bool idle_detector_holds(const IdleDetector *idle_detector, FrameKey key);
void idle_detector_note(IdleDetector *idle_detector, FrameKey drawn, const Frame *frame);
