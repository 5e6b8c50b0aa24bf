/* Any text as console commands. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Viewer *viewer = fuzz_viewer(fuzz_seed_level());
    char *text = strndup((const char *)bytes, size);
    fuzz_command(viewer, text);
    viewer_view(viewer, FIXED16_ONE / 2);
    free(text);
    fuzz_empty_arena();
    return 0;
}
