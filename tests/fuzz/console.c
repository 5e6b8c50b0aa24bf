/* Any text as console commands. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Game *game = fuzz_game(fuzz_seed_level());
    char *text = strndup((const char *)bytes, size);
    fuzz_command(game, text);
    game_view(game, FIXED16_ONE / 2);
    free(text);
    fuzz_empty_arena();
    return 0;
}
