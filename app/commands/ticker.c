#include "app/commands/ticker.h"

enum { OWED_LIMIT = 250000000 }; /* the viewer slows down below four frames a second */

Ticker ticker_begin(int64_t now)
{
    return (Ticker){now, now};
}

void ticker_aim(Ticker *ticker, int64_t time)
{
    if (time > ticker->target)
        ticker->target = time;
    if (ticker->target - ticker->simulated > OWED_LIMIT)
        ticker->simulated = ticker->target - OWED_LIMIT;
}

int32_t ticker_take_tick(Ticker *ticker)
{
    int32_t owed = (int32_t)(ticker->target - ticker->simulated);
    if (owed < TICK_NANOSECONDS)
        return 0;
    ticker->simulated += TICK_NANOSECONDS;
    return owed;
}

bool ticker_step(Ticker *ticker, Viewer *viewer, Input *input, ActionSet *pressed)
{
    int32_t owed = ticker_take_tick(ticker);
    if (!owed)
        return false;
    Controls controls = input_take(input, TICK_NANOSECONDS, owed);
    kl_input given = {controls.held, controls.pressed, controls.mouse_x, controls.mouse_y, ""};
    __builtin_memcpy(given.typed, controls.typed, sizeof given.typed);
    viewer_tick(viewer, &given);
    *pressed = controls.pressed;
    return true;
}

ActionSet ticker_run(Ticker *ticker, Viewer *viewer, Input *input)
{
    ActionSet all = 0;
    for (ActionSet pressed = 0; ticker_step(ticker, viewer, input, &pressed);)
        all |= pressed;
    return all;
}

Fixed16 ticker_blend(const Ticker *ticker)
{
    return fixed_divide((int32_t)(ticker->target - ticker->simulated), TICK_NANOSECONDS, 16);
}
