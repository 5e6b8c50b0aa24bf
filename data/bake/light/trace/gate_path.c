#include "data/bake/light/trace/gate_path.h"

enum { SHUT_STOP = 1, OPEN_STOP = 1 << (GATE_STOPS - 1) };

static bool is_pane(GatePath step)
{
    return (step & ALL_STOPS) == ALL_STOPS;
}

static GatePath with_step(GatePath path, uint16_t step)
{
    uint16_t first = (uint16_t)path;
    if (path == PATH_BLOCKED)
        return path;
    if (gate_path_occluder(first) == gate_path_occluder(step) && !is_pane(step))
        return (path ^ first) | (first & step);
    GatePath rest = step > first ? path : with_step(path >> PATH_STEP_BITS, step);
    if (rest >> (PATH_STEP_LIMIT - 1) * PATH_STEP_BITS)
        return PATH_BLOCKED;
    return rest << PATH_STEP_BITS | (step > first ? step : first);
}

GatePath gate_path_join(GatePath first, GatePath second)
{
    if (second == PATH_BLOCKED || first == PATH_OPEN)
        return second;
    for (; second; second >>= PATH_STEP_BITS)
        first = with_step(first, (uint16_t)second);
    return first;
}

GatePath gate_path_soften(GatePath path)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED)
        return path;
    GatePath rest = gate_path_soften(path >> PATH_STEP_BITS);
    unsigned ends = path & (SHUT_STOP | OPEN_STOP);
    if (is_pane(path))
        return with_step(rest, (uint16_t)path);
    if (ends == (SHUT_STOP | OPEN_STOP))
        return rest;
    unsigned stops = ends ? PATH_STEP_SOFT | (ALL_STOPS - SHUT_STOP - OPEN_STOP) | ends : 0;
    return with_step(rest, (uint16_t)gate_path_step(gate_path_occluder(path), stops));
}

GatePath gate_path_without_panes(GatePath path)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED)
        return PATH_OPEN;
    GatePath rest = gate_path_without_panes(path >> PATH_STEP_BITS);
    return is_pane(path) ? rest : with_step(rest, (uint16_t)path);
}

GatePath gate_path_at_stop(GatePath path, int occluder, int stop)
{
    if (path == PATH_OPEN || path == PATH_BLOCKED || occluder == 0)
        return path;
    GatePath rest = gate_path_at_stop(path >> PATH_STEP_BITS, occluder, stop);
    if (gate_path_occluder(path) != occluder)
        return with_step(rest, (uint16_t)path);
    return path >> stop & 1 ? rest : PATH_BLOCKED;
}

void gate_path_fill_gate(GatePath path, Gate *gate)
{
    _Static_assert(GATE_OPEN == GATE_STOPS - 1, "a soft step passes one part more at each stop");
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        int passed = path >> stop & 1 ? GATE_OPEN : 0;
        if (path & PATH_STEP_SOFT)
            passed = int_min(path & SHUT_STOP ? passed : stop,
                             path & OPEN_STOP ? passed : GATE_OPEN - stop);
        gate->passed[stop] = (uint8_t)passed;
    }
}
