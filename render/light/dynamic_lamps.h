/* Dynamic lights. Each floods out through the inlets within its reach, to mark the surfaces that it
 * may light. Its light is worked out sample by sample, and only for what is then seen. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/view/rect.h"
#include "render/view/view.h"

typedef struct DynamicLamps DynamicLamps;

/* Returns NULL if the arena is full. */
DynamicLamps *dynamic_lamps_create(Arena *arena, const Level *level);

/* Takes the view's lamps and mover positions, and marks the surfaces again if any has changed. */
void dynamic_lamps_follow(DynamicLamps *dynamic_lamps, const View *view);

/* 0 if no lamp reaches the surface; otherwise a number that changes whenever their light on it
 * may. */
uint32_t dynamic_lamps_version(const DynamicLamps *dynamic_lamps, uint32_t surface);

/* Adds the lamps' light to `samples` of a lit surface. `light` has `pitch` samples a row. */
void dynamic_lamps_add_light(const DynamicLamps *dynamic_lamps, uint32_t surface, Rect samples,
                             int32_t (*light)[3], int32_t pitch);

/* A bit for each lamp that may light something in `box`. */
uint32_t dynamic_lamps_reaching(const DynamicLamps *dynamic_lamps, const Box *box);

/* Adds the light of the lamps in `lamp_bits` at a point, as lamp_state_light_point() does. */
void dynamic_lamps_light_point(const DynamicLamps *dynamic_lamps, uint32_t lamp_bits, Vector point,
                               Vector normal, uint32_t mover_id, int32_t light[3]);
