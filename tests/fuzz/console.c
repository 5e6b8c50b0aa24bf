/* Any text as console commands. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

/* An hour's wait is no fault, so the game is ended after this many ticks. */
enum { TICK_BUDGET = 200 };
static int ticks_left;

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */
__typeof__(game_tick) __real_game_force_tick, __wrap_game_force_tick;

void __wrap_game_force_tick(Game *game, const Controls *controls)
{
    __real_game_force_tick(game, controls);
    if (--ticks_left == 0)
        fuzz_command(game, "quit");
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Game *game = game_create(fuzz_arena(), fuzz_seed_level());
    char *text = strndup((const char *)bytes, size);
    ticks_left = TICK_BUDGET;
    fuzz_command(game, text);
    game_view(game, FIXED16_ONE / 2);
    free(text);
    fuzz_empty_arena();
    return 0;
}
