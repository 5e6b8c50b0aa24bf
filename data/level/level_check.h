/* The checks that let the rest of the core trust a level. Each returns NULL, or what is wrong. */
#pragma once

#include "data/level/level.h"

/* Runs them all. */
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

/* The same for runs that must follow one another, of which `taken` items have been seen. With none
 * shared, no walk over them costs more than one pass over the file. */
bool check_run(uint32_t *taken, uint32_t first, uint32_t count, uint32_t length);

/* Whether `point` is within LEVEL_EXTENT. */
bool check_position(Vector point);
bool check_pose(Pose pose);
bool check_box(const Box *box);

/* Whether a body of this shape can walk. */
bool check_body_shape(const BodyShape *body);

/* Whether `box` stays so all along a mover's path. */
bool check_path(const Level *level, const Mover *mover, const Box *box);

/* Whether a Fixed30 vector has length 1. */
bool check_unit(Vector unit);
bool check_plane(const Plane *plane);
