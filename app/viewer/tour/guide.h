/* Leads the player's body in a straight line to a stop: on foot where it can, and else through the
 * air. It opens the doors that are in the way. */
#pragma once

#include "app/viewer/doors.h"

typedef struct Guide {
    Stop stop; /* moved to where the body fits */
    bool is_on_ground;
    int32_t patience; /* ticks left for being held up */
    int32_t deadline; /* ticks left in all */
} Guide;

Guide guide_begin(const Stop *stop, const Player *player, const TraceContext *trace);

typedef enum Progress { PROGRESS_GOING, PROGRESS_ARRIVED, PROGRESS_LOST } Progress;

Progress guide_tick(Guide *guide, Player *player, const TraceContext *trace, Doors *doors);

/* The mover that a body at `from` would meet in going by `move`, if that is a door which can get
 * out of its way. Otherwise THE_WORLD. */
int32_t guide_door_ahead(const TraceContext *trace, Vector from, Vector move);
