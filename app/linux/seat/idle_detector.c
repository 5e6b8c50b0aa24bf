#include "app/linux/seat/idle_detector.h"

#include "data/math/hash.h"

enum { WATCH_TIME = 500 }; /* animated textures change five times a second */

bool stillness_holds(const Stillness *stillness, Sighting sighting)
{
    Sighting drawn = stillness->drawn;
    bool is_timeless = drawn.milliseconds - stillness->moved_at >= WATCH_TIME;
    return sighting.view == drawn.view && sighting.light == drawn.light &&
           (sighting.milliseconds == drawn.milliseconds || is_timeless);
}

static uint32_t hash_frame(const Frame *frame)
{
    uint32_t hash = 0;
    for (ptrdiff_t y = 0; y < frame->height; y++)
        hash = hash_bytes(hash, frame->pixels + y * frame->pitch, frame->width);
    return hash;
}

void stillness_note(Stillness *stillness, Sighting drawn, const Frame *frame)
{
    Sighting before = stillness->drawn;
    uint32_t hash = drawn.view == before.view ? hash_frame(frame) : 0;
    bool time_shows = hash != stillness->frame && drawn.light == before.light;
    if (drawn.view != before.view || time_shows)
        stillness->moved_at = drawn.milliseconds;
    stillness->drawn = drawn;
    stillness->frame = hash;
}
