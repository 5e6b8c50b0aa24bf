/* Idle detection: says when a frame would be the same as the last, so that it need not be drawn.
 *
 * Time alone moves water, sky and rain, but only if they are in sight. So after the view has come
 * to rest, frames are drawn and compared until they too have been the same for a while. */
#pragma once

#include <stdbool.h>

#include "render/view/frame.h"

/* All that decides a frame. `view` and `light` are any numbers that change when the view, or the
 * light in sight, does. */
typedef struct FrameKey {
    uint32_t view, light;
    uint32_t milliseconds; /* the view's time */
} FrameKey;

/* Starts as all zero. */
typedef struct IdleDetector {
    FrameKey drawn;    /* of the last frame */
    uint32_t frame;    /* a hash of the last frame, or 0 if the view had just changed */
    uint32_t moved_at; /* the view's time when the picture was last seen to move */
} IdleDetector;

/* Whether a frame with this key would be the same as the last. */
bool idle_detector_holds(const IdleDetector *idle_detector, FrameKey key);

/* Records a frame. Call it for each one that is drawn. */
void idle_detector_note(IdleDetector *idle_detector, FrameKey drawn, const Frame *frame);
