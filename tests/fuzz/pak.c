/* Any bytes as an archive of compiled levels. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_write("input.pak", bytes, size);
    fuzz_import("input.pak", false);
    return 0;
}
