#include "app/linux/seat/idle_detector.h"

#include "data/math/hash.h"

enum { WATCH_TIME = 500 }; /* ms; animated textures change five times a second */

bool idle_detector_holds(const IdleDetector *idle_detector, FrameKey key)
{
    FrameKey drawn = idle_detector->drawn;
    bool is_timeless = drawn.milliseconds - idle_detector->moved_at >= WATCH_TIME;
    return key.view == drawn.view && key.light == drawn.light &&
           (key.milliseconds == drawn.milliseconds || is_timeless);
}

static uint32_t hash_frame(const Frame *frame)
{
    uint32_t hash = 0;
    for (ptrdiff_t y = 0; y < frame->height; y++)
        hash = hash_bytes(hash, frame->pixels + y * frame->pitch, frame->width);
    return hash;
}

void idle_detector_note(IdleDetector *idle_detector, FrameKey drawn, const Frame *frame)
{
    FrameKey before = idle_detector->drawn;
    uint32_t hash = drawn.view == before.view ? hash_frame(frame) : 0;
    bool time_shows = hash != idle_detector->frame && drawn.light == before.light;
    if (drawn.view != before.view || time_shows)
        idle_detector->moved_at = drawn.milliseconds;
    idle_detector->drawn = drawn;
    idle_detector->frame = hash;
}
