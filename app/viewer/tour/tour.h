/* The tour (an attract mode): walks a body through a level unattended, lap after lap, by the
 * level's stops or by made-up ones. */
#pragma once

#include "app/viewer/tour/scout.h"
#include "app/viewer/tour/smoothing.h"

typedef struct Tour {
    const kl_level *level;
    kl_world *world;
    kl_body body;
    uint32_t index;    /* of the stop that it is going to, or waiting at */
    kl_tour_stop stop; /* that stop, moved to where the body fits */
    bool has_arrived;
    int32_t ticks_to_wait; /* at the stop */
    SmoothEye eye;
    Scout scout;
} Tour;

/* Puts the body at the first stop. */
void tour_begin(Tour *tour, const kl_level *level, kl_world *world, kl_body body);

/* Takes the place of kl_body_move(). Returns whether the body has just arrived at `stop`. */
bool tour_tick(Tour *tour);

/* Has a tour go on in the world of a newer bake, whose body has the same id. */
void tour_carry_over(Tour *tour, const kl_level *level, kl_world *world, bool is_under_way);
