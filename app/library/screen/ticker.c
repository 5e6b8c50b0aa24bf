#include "app/library/screen/ticker.h"

#include "data/math/fixed.h"

enum { OWED_LIMIT = 250000000 }; /* the simulation slows down below four frames a second */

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

kl_fixed ticker_blend(const Ticker *ticker)
{
    const int32_t owed = (int32_t)(ticker->target - ticker->simulated);
    return fixed_divide(int_min(owed, TICK_NANOSECONDS), TICK_NANOSECONDS, 16);
}
