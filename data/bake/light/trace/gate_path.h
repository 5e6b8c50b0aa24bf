/* Gate paths: the doors and panes that a ray of light passes, and where each must stand to let it
 * by. A level stores a path as a chain of Gates. */
#pragma once

#include "data/level/surfaces.h"

/* Up to PATH_STEP_LIMIT steps, the first in the lowest bits. They are kept sorted, so that equal
 * paths are equal numbers. Light that would pass more movers than that is blocked. */
typedef uint64_t GatePath;

#define PATH_OPEN ((GatePath)0)
#define PATH_BLOCKED UINT64_MAX

/* A step is (number of a moving occluder, from 1) << PATH_OCCLUDER_SHIFT | flags. Flag bit N is set
 * if the ray gets by with the mover at stop N. */
enum {
    PATH_STEP_BITS = 16,
    PATH_STEP_LIMIT = 4,
    /* Marks a pane, since a door that never blocks needs no step. */
    ALL_STOPS = (1 << GATE_STOPS) - 1,
    PATH_STEP_SOFT = 1 << GATE_STOPS, /* the light fades over the whole of the mover's travel */
    PATH_OCCLUDER_SHIFT = GATE_STOPS + 1,
    MOVING_OCCLUDER_LIMIT = (1 << (PATH_STEP_BITS - PATH_OCCLUDER_SHIFT)) - 2,
};

_Static_assert(PATH_STEP_LIMIT == 64 / PATH_STEP_BITS, "the steps fill a GatePath");
_Static_assert(PATH_STEP_BITS == 16, "a cast to uint16_t gives the first step");

static inline GatePath gate_path_step(int occluder, unsigned stops)
{
    return (GatePath)occluder << PATH_OCCLUDER_SHIFT | stops;
}

/* The number of the moving occluder in a path's first step. */
static inline int gate_path_occluder(GatePath path)
{
    return (uint16_t)path >> PATH_OCCLUDER_SHIFT;
}

/* A path as a key for stb_ds maps, whose hash loses the high half of a key if the low half has its
 * top bit set. */
static inline uint64_t gate_path_key(GatePath path)
{
    return path ^ path >> 32;
}

/* The path of light that takes one path and then the other. A door that is on both counts once, and
 * a pane twice. */
GatePath gate_path_join(GatePath first, GatePath second);

/* Keeps only whether each door lets the light by when shut and when open, and fades between those.
 * Bounced light takes every path there is, and would otherwise need too many KIN entries. */
GatePath gate_path_soften(GatePath path);

GatePath gate_path_without_panes(GatePath path);

/* What is left of a path while one moving occluder stands at `stop`. An `occluder` of 0 changes
 * nothing. */
GatePath gate_path_at_stop(GatePath path, int occluder, int stop);

/* Sets a gate's `passed` from the path's first step. */
void gate_path_fill_gate(GatePath path, Gate *gate);

/* What a KIN entry is stored under: a lamp, and the gate path by which its light arrives. */
typedef struct KinKey {
    int lamp;
    GatePath path;
} KinKey;
