#include "data/import/doom/specials.h"

#include "data/import/doom/walls.h"

/* Activation codes, as level editors write them: Walk, Switch, Gun or Door; 1 for once, and R for
 * repeatable. */
enum {
    W1 = ACTIVATION_WALK,
    WR = ACTIVATION_WALK | ACTIVATION_REPEATS,
    S1 = ACTIVATION_USE,
    SR = ACTIVATION_USE | ACTIVATION_REPEATS,
    G1 = ACTIVATION_GUN,
    GR = ACTIVATION_GUN | ACTIVATION_REPEATS,
    D1 = ACTIVATION_USE | ACTIVATION_MANUAL,
    DR = ACTIVATION_USE | ACTIVATION_MANUAL | ACTIVATION_REPEATS,
    NUMBER_MASK = ACTIVATION_WALK - 1,
};

#define DOOR_OPENS DOOM_CEILING, GOAL_LOWEST_CEILING, -4
#define DOOR_SHUTS DOOM_CEILING, GOAL_OWN_FLOOR, 0
#define CRUSHES DOOM_CEILING, GOAL_OWN_FLOOR, 8
#define FLOOR_GOES EFFECT_MOVE, DOOM_FLOOR

static const LineSpecial SPECIALS[] = {
    {EFFECT_MOVE_AND_RETURN,
     DOOR_OPENS,
     70,
     4.3F,
     {W1 + 4, WR + 90, S1 + 29, SR + 63, DR + 1, DR + 26, DR + 27, DR + 28}},
    {EFFECT_MOVE_AND_RETURN,
     DOOR_OPENS,
     280,
     4.3F,
     {W1 + 108, WR + 105, S1 + 111, SR + 114, DR + 117}},
    {EFFECT_MOVE,
     DOOR_OPENS,
     70,
     0,
     {W1 + 2, WR + 86, S1 + 103, SR + 61, GR + 46, D1 + 31, D1 + 32, D1 + 33, D1 + 34}},
    {EFFECT_MOVE, DOOR_OPENS, 280, 0, {W1 + 109, WR + 106, S1 + 112, SR + 115, D1 + 118}},
    {EFFECT_MOVE, DOOR_OPENS, 280, 0, {S1 + 133, S1 + 135, S1 + 137, SR + 99, SR + 134, SR + 136}},
    {EFFECT_MOVE, DOOR_SHUTS, 70, 0, {W1 + 3, WR + 75, S1 + 50, SR + 42}},
    {EFFECT_MOVE, DOOR_SHUTS, 280, 0, {W1 + 110, WR + 107, S1 + 113, SR + 116}},
    {EFFECT_MOVE_AND_RETURN, DOOR_SHUTS, 70, 30, {W1 + 16, WR + 76}},

    {EFFECT_MOVE_AND_RETURN,
     DOOM_FLOOR,
     GOAL_LOWEST_FLOOR,
     0,
     140,
     3,
     {W1 + 10, WR + 88, S1 + 21, SR + 62}},
    {EFFECT_MOVE_AND_RETURN,
     DOOM_FLOOR,
     GOAL_LOWEST_FLOOR,
     0,
     280,
     3,
     {W1 + 121, WR + 120, S1 + 122, SR + 123}},
    {EFFECT_PERPETUAL, DOOM_FLOOR, GOAL_LOWEST_FLOOR, 0, 35, 3, {W1 + 53, WR + 87}},
    {EFFECT_STOP, DOOM_FLOOR, .numbers = {W1 + 54, WR + 89}},

    {FLOOR_GOES,
     GOAL_LOWEST_FLOOR,
     0,
     35,
     0,
     {W1 + 38, WR + 82, S1 + 23, SR + 60, W1 + 37, WR + 84}},
    {FLOOR_GOES, GOAL_HIGHEST_FLOOR, 0, 35, 0, {W1 + 19, WR + 83, S1 + 102, SR + 45}},
    {FLOOR_GOES, GOAL_HIGHEST_FLOOR, 8, 140, 0, {W1 + 36, WR + 98, S1 + 71, SR + 70}},
    {FLOOR_GOES, GOAL_LOWEST_CEILING, 0, 35, 0, {W1 + 5, WR + 91, S1 + 101, SR + 64, G1 + 24}},
    {FLOOR_GOES, GOAL_LOWEST_CEILING, -8, 35, 0, {W1 + 56, WR + 94, S1 + 55, SR + 65}},
    {FLOOR_GOES, GOAL_NEXT_FLOOR, 0, 35, 0, {W1 + 119, WR + 128, S1 + 18, SR + 69}},
    {FLOOR_GOES, GOAL_NEXT_FLOOR, 0, 140, 0, {W1 + 130, WR + 129, S1 + 131, SR + 132}},
    {FLOOR_GOES, GOAL_NEXT_FLOOR, 0, 17.5F, 0, {W1 + 22, WR + 95, S1 + 20, SR + 68, G1 + 47}},
    {FLOOR_GOES, GOAL_OWN_FLOOR, 24, 35, 0, {W1 + 58, WR + 92, W1 + 59, WR + 93}},
    {FLOOR_GOES, GOAL_OWN_FLOOR, 24, 17.5F, 0, {S1 + 15, SR + 66}},
    {FLOOR_GOES, GOAL_OWN_FLOOR, 32, 17.5F, 0, {S1 + 14, SR + 67}},
    {FLOOR_GOES, GOAL_OWN_FLOOR, 512, 35, 0, {S1 + 140}},
    {FLOOR_GOES, GOAL_TEXTURE_ABOVE, 0, 35, 0, {W1 + 30, WR + 96}},
    {EFFECT_STAIRS, DOOM_FLOOR, GOAL_OWN_FLOOR, 8, 8.75F, 0, {W1 + 8, S1 + 7}},
    {EFFECT_STAIRS, DOOM_FLOOR, GOAL_OWN_FLOOR, 16, 140, 0, {W1 + 100, S1 + 127}},
    {EFFECT_DONUT, DOOM_FLOOR, GOAL_OWN_FLOOR, 0, 17.5F, 0, {S1 + 9}},

    {EFFECT_MOVE, DOOM_CEILING, GOAL_HIGHEST_CEILING, 0, 35, 0, {W1 + 40}},
    {EFFECT_MOVE, DOOR_SHUTS, 35, 0, {S1 + 41, SR + 43}},
    {EFFECT_MOVE, CRUSHES, 35, 0, {W1 + 44, WR + 72}},
    {EFFECT_PERPETUAL, CRUSHES, 35, 0, {W1 + 25, WR + 73, S1 + 49, W1 + 141}},
    {EFFECT_PERPETUAL, CRUSHES, 70, 0, {W1 + 6, WR + 77}},
    {EFFECT_STOP, DOOM_CEILING, .numbers = {W1 + 57, WR + 74}},

    {EFFECT_LIGHT, .amount = 35, .numbers = {W1 + 35, WR + 79, SR + 139}},
    {EFFECT_LIGHT, .amount = 255, .numbers = {W1 + 13, WR + 81, SR + 138}},
    {EFFECT_LIGHT, .goal = GOAL_BRIGHTEST, .numbers = {W1 + 12, WR + 80}},
    {EFFECT_LIGHT, .goal = GOAL_DARKEST, .numbers = {W1 + 104}},

    {EFFECT_TELEPORT, .numbers = {W1 + 39, WR + 97}},
    {EFFECT_EXIT, .numbers = {W1 + 52, S1 + 11}},
    {EFFECT_EXIT, .amount = 1, .numbers = {W1 + 124, S1 + 51}},
};

const LineSpecial *special_find(int number, unsigned *activation)
{
    for (size_t i = 0; number && i < sizeof SPECIALS / sizeof *SPECIALS; i++) {
        for (const uint16_t *entry = SPECIALS[i].numbers; *entry; entry++) {
            *activation = *entry & ~NUMBER_MASK;
            if ((*entry & NUMBER_MASK) == number)
                return &SPECIALS[i];
        }
    }
    return NULL;
}

static int shortest_lower_texture(const DoomLinedef *line, DoomTextures *textures)
{
    int shortest = INT16_MAX;
    for (const DoomSidedef *side = line->sides; side < line->sides + 2; side++)
        if (!wall_lacks_texture(side, WALL_LOWER))
            shortest = int_min(
                shortest,
                doom_textures_get(textures, DOOM_TEXTURE_WALL, side->textures[WALL_LOWER]).height);
    return shortest;
}

/* The height or light level of `sector` that `goal` compares. */
static int measure(SpecialGoal goal, const DoomSector *sector)
{
    if (goal == GOAL_DARKEST || goal == GOAL_BRIGHTEST)
        return sector->light;
    return sector->planes[goal == GOAL_LOWEST_CEILING || goal == GOAL_HIGHEST_CEILING].height;
}

int special_goal(const LineSpecial *special, const DoomMap *map, const DoomSector *sector,
                 DoomTextures *textures)
{
    SpecialGoal goal = special->goal;
    int own = measure(goal, sector), best = own;
    if (goal == GOAL_ZERO || goal == GOAL_OWN_FLOOR)
        return (goal == GOAL_ZERO ? 0 : own) + special->amount;
    bool wants_most =
        goal == GOAL_HIGHEST_FLOOR || goal == GOAL_HIGHEST_CEILING || goal == GOAL_BRIGHTEST;
    bool has_best = goal == GOAL_LOWEST_FLOOR || goal == GOAL_DARKEST ||
                    (goal == GOAL_LOWEST_CEILING && special->plane_kind == DOOM_FLOOR);
    FOR_EACH (line, sector->lines) {
        int value = goal == GOAL_TEXTURE_ABOVE
                        ? own + shortest_lower_texture(&map->lines[*line], textures)
                        : measure(goal, doom_map_neighbour(map, sector, *line));
        if ((goal != GOAL_NEXT_FLOOR || value > own) &&
            (!has_best || (wants_most ? value > best : value < best))) {
            best = value;
            has_best = true;
        }
    }
    return best + (goal == GOAL_HIGHEST_FLOOR && best == own ? 0 : special->amount);
}
