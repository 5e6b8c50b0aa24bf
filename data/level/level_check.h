/* Validation, which lets the rest of the core trust a level's counts, indices and coordinates. Each
 * function whose name ends in _check returns NULL, or what is wrong. */
#pragma once

#include "data/level/level.h"

/* Validates every table. */
const char *level_check(const Level *level);

const char *cells_check(const Level *level);
const char *surfaces_check(const Level *level);
const char *solids_check(const Level *level);
const char *models_check(const Level *level);
const char *triggers_check(const Level *level);
const char *path_lamps_check(const Level *level);
const char *entities_check(const Level *level);
const char *stops_check(const Level *level);

/* Whether `count` items from `first` lie in a table of `length`. */
static inline bool check_range(uint32_t first, uint64_t count, uint32_t length)
{
    return first + count <= length;
}

/* As check_range(), for runs that must follow one another. `taken` is where this one must begin,
 * and is moved to its end. Since runs share no items, visiting them all costs no more than one pass
 * over the file. */
bool check_run(uint32_t *taken, uint32_t first, uint32_t count, uint32_t length);

/* Whether `point` is within LEVEL_EXTENT. */
bool check_position(Vector point);
bool check_pose(Pose pose);
bool check_box(const Box *box);

/* Whether a body of this shape can walk. */
bool check_body_shape(const BodyShape *shape);

/* Whether a mover's path is in range, and `box` stays within LEVEL_EXTENT all along it. */
bool check_path(const Level *level, const Mover *mover, const Box *box);

/* Whether a Fixed30 vector has length 1. */
bool check_unit(Vector unit);
bool check_plane(const Plane *plane);
