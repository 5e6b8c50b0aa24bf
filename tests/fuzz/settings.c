/* Any bytes as the settings file. */
#include "app/linux/viewer/settings.h"

#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    setenv("XDG_CONFIG_HOME", fuzz_path(""), true);
    fuzz_write("kinlamp/settings.ini", bytes, size);
    Settings settings = settings_defaults();
    settings_load(&settings);
    settings_free(&settings);
    return 0;
}
