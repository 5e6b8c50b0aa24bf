/* Any bytes as the WAD that a sound map takes its textures from. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_write("seed.wad", bytes, size);
    fuzz_import("seed.map", false);
    return 0;
}
