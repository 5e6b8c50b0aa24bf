/* The movers that a ray of light passes, and where each must stand to let it by. */
#pragma once

#include "data/level/surfaces.h"

/* Up to four steps, the first in the lowest bits, in one order so that equal paths are equal
 * numbers. Light that would pass more movers than that is blocked. */
typedef uint64_t Path;

#define PATH_OPEN ((Path)0)
#define PATH_BLOCKED UINT64_MAX

/* A step is a barrier's number, from 1, above a bit for each stop at which the ray gets by. */
enum {
    STEP_BITS = 16,
    PATH_STEP_LIMIT = 4,
    ALL_STOPS = (1 << GATE_STOPS) - 1, /* marks a pane, since any other step would be no step */
    STEP_SOFT = 1 << GATE_STOPS,       /* the light fades over the whole of the travel */
    BARRIER_SHIFT = GATE_STOPS + 1,
    BARRIER_LIMIT = (1 << (STEP_BITS - BARRIER_SHIFT)) - 2,
};

static inline Path path_step(int barrier, unsigned stops)
{
    return (Path)barrier << BARRIER_SHIFT | stops;
}

/* That of its first step. */
static inline int path_barrier(Path path)
{
    return (uint16_t)path >> BARRIER_SHIFT;
}

/* For stb_ds maps, whose hash loses the high half of a key if the low half has its top bit set. */
static inline uint64_t path_key(Path path)
{
    return path ^ path >> 32;
}

/* A door that is on both counts once, and a pane twice. */
Path path_join(Path first, Path second);

/* Keeps only whether each door lets the light by when shut and when open. Bounced light, which
 * takes every path there is, would otherwise need too many entries. */
Path path_soften(Path path);

Path path_without_panes(Path path);

/* What is left of a path if a barrier, which may be 0 for none, is held at a stop. */
Path path_given(Path path, int barrier, int stop);

/* Sets `passed` from the first step. */
void path_fill_gate(Path path, Gate *gate);

/* One lamp's light along one path. */
typedef struct Beam {
    int lamp;
    Path path;
} Beam;
