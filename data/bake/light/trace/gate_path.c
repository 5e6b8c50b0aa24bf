#include "data/bake/light/trace/gate_path.h"

enum { SHUT_STOP = 1, OPEN_STOP = 1 << (GATE_STOPS - 1) };

static bool is_pane(Path step)
{
    return (step & ALL_STOPS) == ALL_STOPS;
}

static Path with_step(Path path, uint16_t step)
{
    uint16_t first = (uint16_t)path;
    if (path == PATH_BLOCKED)
        return path;
    if (path_barrier(first) == path_barrier(step) && !is_pane(step))
        return (path ^ first) | (first & step);
    Path rest = step > first ? path : with_step(path >> STEP_BITS, step);
    if (rest >> (PATH_STEP_LIMIT - 1) * STEP_BITS)
        return PATH_BLOCKED;
    return rest << STEP_BITS | (step > first ? step : first);
}

Path path_join(Path first, Path second)
{
    if (second == PATH_BLOCKED || first == PATH_OPEN)
        return second;
    for (; second; second >>= STEP_BITS)
        first = with_step(first, (uint16_t)second);
    return first;
}

Path path_soften(Path path)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED)
        return path;
    Path rest = path_soften(path >> STEP_BITS);
    unsigned ends = path & (SHUT_STOP | OPEN_STOP);
    if (is_pane(path))
        return with_step(rest, (uint16_t)path);
    if (ends == (SHUT_STOP | OPEN_STOP))
        return rest;
    unsigned stops = ends ? STEP_SOFT | (ALL_STOPS - SHUT_STOP - OPEN_STOP) | ends : 0;
    return with_step(rest, (uint16_t)path_step(path_barrier(path), stops));
}

Path path_without_panes(Path path)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED)
        return PATH_OPEN;
    Path rest = path_without_panes(path >> STEP_BITS);
    return is_pane(path) ? rest : with_step(rest, (uint16_t)path);
}

Path path_given(Path path, int barrier, int stop)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED || barrier == 0)
        return path;
    Path rest = path_given(path >> STEP_BITS, barrier, stop);
    if (path_barrier(path) != barrier)
        return with_step(rest, (uint16_t)path);
    return path >> stop & 1 ? rest : PATH_BLOCKED;
}

void path_fill_gate(Path path, Gate *gate)
{
    _Static_assert(GATE_OPEN == GATE_STOPS - 1, "a soft step passes one part more at each stop");
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        int passed = path >> stop & 1 ? GATE_OPEN : 0;
        if (path & STEP_SOFT)
            passed = int_min(path & SHUT_STOP ? passed : stop,
                             path & OPEN_STOP ? passed : GATE_OPEN - stop);
        gate->passed[stop] = (uint8_t)passed;
    }
}
