/* The poses that `bench` draws. */
#pragma once

#include "data/base/arena.h"
#include "data/math/vector.h"

typedef struct Views {
    Pose *poses;
    uint32_t count; /* at least 1 */
    Arena arena;
} Views;

/* On failure views_read() and views_turn() print the error and keep nothing. */
bool views_read(Views *views, const char *path); /* one pose a line; # and // start comments */
bool views_turn(Views *views, Pose start);       /* once around, in 256 steps */

void views_destroy(Views *views);
