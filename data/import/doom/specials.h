/* The table of Doom's linedef specials: doors, lifts, stairs, lights, teleporters and exits. */
#pragma once

#include "data/import/doom/doom_textures.h"
#include "data/import/doom/map.h"

/* How a special is activated. Keys are ignored. */
enum {
    ACTIVATION_WALK = 1 << 8,
    ACTIVATION_USE = 1 << 9,
    ACTIVATION_GUN = 1 << 10, /* becomes the use key, from any distance */
    ACTIVATION_REPEATS = 1 << 11,
    ACTIVATION_MANUAL = 1 << 12, /* acts on the sector behind the linedef, not on tagged sectors */
};

typedef enum SpecialEffect {
    EFFECT_MOVE,            /* moves to the goal */
    EFFECT_MOVE_AND_RETURN, /* moves to the goal, and back after a wait */
    EFFECT_PERPETUAL,       /* moves to and fro until it is stopped */
    EFFECT_STOP,
    EFFECT_STAIRS, /* each step's floor ends `amount` higher than the last */
    EFFECT_DONUT,  /* a floor and the ring round it go to the floor outside the ring */
    EFFECT_LIGHT,
    EFFECT_TELEPORT,
    EFFECT_EXIT, /* the secret exit if `amount` is 1 */
} SpecialEffect;

/* The height or light level that a special aims for, before `amount` is added. */
typedef enum SpecialGoal {
    GOAL_ZERO,
    GOAL_OWN_FLOOR,
    GOAL_LOWEST_FLOOR, /* among the sector and its neighbours */
    GOAL_HIGHEST_FLOOR,
    GOAL_NEXT_FLOOR, /* the lowest neighbouring floor that is above the sector's */
    GOAL_LOWEST_CEILING,
    GOAL_HIGHEST_CEILING,
    GOAL_TEXTURE_ABOVE, /* the sector's floor plus the height of its shortest lower texture */
    GOAL_DARKEST,
    GOAL_BRIGHTEST,
} SpecialGoal;

/* What some line types do. `plane_kind` is the part of a sector that they move. */
typedef struct LineSpecial {
    SpecialEffect effect;
    DoomPlaneKind plane_kind;
    SpecialGoal goal;
    int amount;
    float speed, wait;    /* units a second, and seconds */
    uint16_t numbers[10]; /* line types, each with its ACTIVATION_ bits; ends with 0 */
} LineSpecial;

/* Looks up a line type, and gives its ACTIVATION_ bits. Returns NULL if it is not supported. */
const LineSpecial *special_find(int number, unsigned *activation);

/* The height or light level that `special` takes `sector` to, judged by the level's starting state.
 * `textures` is needed only for GOAL_TEXTURE_ABOVE. */
int special_goal(const LineSpecial *special, const DoomMap *map, const DoomSector *sector,
                 DoomTextures *textures);
