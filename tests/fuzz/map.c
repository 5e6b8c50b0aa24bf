/* Any bytes as a .map file, and on through the baking of its shape. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_write("input.map", bytes, size);
    fuzz_import("input.map", true);
    return 0;
}
