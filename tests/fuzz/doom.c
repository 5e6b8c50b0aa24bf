/* Any bytes as a Doom WAD. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_write("input.wad", bytes, size);
    fuzz_import("input.wad", true);
    return 0;
}
