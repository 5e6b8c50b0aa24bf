/* What the numbers on Doom's lines do. */
#pragma once

#include "data/import/doom/doom_textures.h"
#include "data/import/doom/map.h"

/* How a line is set off. Locks are left out. */
enum {
    ACTIVATION_WALK = 1 << 8,
    ACTIVATION_USE = 1 << 9,
    ACTIVATION_GUN = 1 << 10, /* which is a use from afar */
    ACTIVATION_REPEATS = 1 << 11,
    ACTIVATION_MANUAL =
        1 << 12, /* it acts on the sector behind it, and not on those with its tag */
};

typedef enum SpecialEffect {
    EFFECT_MOVE,            /* to the goal */
    EFFECT_MOVE_AND_RETURN, /* to the goal, and back after a wait */
    EFFECT_PERPETUAL,       /* to and fro, until it is stopped */
    EFFECT_STOP,
    EFFECT_STAIRS, /* each next floor goes `amount` higher than the last */
    EFFECT_DONUT,  /* a floor and the ring round it go to the floor outside the ring */
    EFFECT_LIGHT,
    EFFECT_TELEPORT,
    EFFECT_EXIT, /* by the secret way if `amount` is 1 */
} SpecialEffect;

/* A height or a light level, to which `amount` is added. */
typedef enum SpecialGoal {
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
} SpecialGoal;

typedef struct LineSpecial {
    SpecialEffect effect;
    DoomPlaneKind plane_kind;
    SpecialGoal goal;
    int amount;
    float speed, wait;    /* units a second, and seconds */
    uint16_t numbers[10]; /* each with the ways in which it is set off */
} LineSpecial;

/* NULL if it does nothing that a walk needs. */
const LineSpecial *special_find(int number, unsigned *activation);

/* From the heights and light at the start. `textures` gives the heights of textures. */
int special_goal(const LineSpecial *special, const DoomMap *map, const DoomSector *sector,
                 DoomTextures *textures);
