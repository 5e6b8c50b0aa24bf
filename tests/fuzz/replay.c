/* Any text as a replay: as it is, and then under the heading that this level's replays have. */
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum { HEADING_ROOM = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const kl_level *level = fuzz_seed_level();
    Replay replay;
    replay_open(&replay, (TextSpan){(const char *)bytes, size}, level);

    char heading[HEADING_ROOM];
    recorder_begin(heading, sizeof heading, level);
    size_t length = strlen(heading) + size;
    char *text = ARENA_TAKE(fuzz_arena(), char, length);
    memcpy(mempcpy(text, heading, strlen(heading)), bytes, size);
    if (!replay_open(&replay, (TextSpan){text, length}, level)) {
        Viewer *viewer = fuzz_viewer(level);
        viewer_attach(viewer, &(ViewerTools){.replay = &replay});
        for (int i = 0; i < FUZZ_TICK_BUDGET && viewer_replay_tick(viewer); i++)
            viewer_view(viewer, FIXED16_ONE / 2);
    }
    fuzz_empty_arena();
    return 0;
}
