/* Any bytes as a compiled level, and on through the baking of its shape. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_write("input.bsp", bytes, size);
    fuzz_import("input.bsp", true);
    return 0;
}
