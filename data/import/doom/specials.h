/* What the numbers on Doom's lines do. */
#pragma once

#include "data/import/doom/doom_textures.h"
#include "data/import/doom/map.h"

/* How a line is set off. Locks are left out. */
enum {
    BY_WALKING = 1 << 8,
    BY_USE = 1 << 9,
    BY_SHOT = 1 << 10, /* which is a use from afar */
    REPEATS = 1 << 11,
    ON_BACK = 1 << 12, /* it acts on the sector behind it, and not on those with its tag */
};

typedef enum Effect {
    EFFECT_MOVE,    /* to the goal */
    EFFECT_VISIT,   /* to the goal, and back after a wait */
    EFFECT_SHUTTLE, /* to and fro, until it is stopped */
    EFFECT_STOP,
    EFFECT_STAIRS, /* each next floor goes `amount` higher than the last */
    EFFECT_DONUT,  /* a floor and the ring round it go to the floor outside the ring */
    EFFECT_LIGHT,
    EFFECT_TELEPORT,
    EFFECT_EXIT, /* by the secret way if `amount` is 1 */
} Effect;

/* A height or a light level, to which `amount` is added. */
typedef enum Goal {
    GOAL_ZERO,
    GOAL_OWN_FLOOR,
    GOAL_LOWEST_FLOOR, /* of the sector and its neighbours */
    GOAL_HIGHEST_FLOOR,
    GOAL_NEXT_FLOOR, /* the lowest neighbour's that is above its own */
    GOAL_LOWEST_CEILING,
    GOAL_HIGHEST_CEILING,
    GOAL_TEXTURE_ABOVE, /* its floor, and the height of the shortest lower texture round it */
    GOAL_DARKEST,
    GOAL_BRIGHTEST,
} Goal;

typedef struct Special {
    Effect effect;
    DoomTier tier;
    Goal goal;
    int amount;
    float speed, wait;    /* units a second, and seconds */
    uint16_t numbers[10]; /* each with the ways in which it is set off */
} Special;

/* NULL if it does nothing that a walk needs. */
const Special *special_find(int number, unsigned *ways);

/* From the heights and light at the start. `paints` gives the heights of textures. */
int special_goal(const Special *special, const DoomMap *map, const DoomSector *sector,
                 Paints *paints);
