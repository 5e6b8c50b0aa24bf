/* Brings levels into a walk while it goes on: newer bakes of this one, and any other that the
 * player asks for. Both come through a Reloader. */
#pragma once

#include "app/linux/levels/catalogue.h"
#include "app/linux/levels/reloader.h"
#include "app/linux/levels/warning_list.h"
#include "app/linux/notices.h"

typedef struct Traffic {
    Journey *journey;
    Neighbours *neighbours;
    Notices *notices;
    Reloader *here;  /* or NULL */
    Reloader *ahead; /* NULL unless another level is on its way */
    int32_t ahead_index;
    KnownWarnings known; /* of the last full bake */
} Traffic;

/* Borrows all three. */
Traffic traffic_begin(Journey *journey, Neighbours *neighbours, Notices *notices);

typedef enum TrafficStep {
    TRAFFIC_SAME,
    TRAFFIC_SWAPPED, /* the journey has another session, and the older level is gone */
    TRAFFIC_FAILED,  /* the error has been printed */
} TrafficStep;

/* It does not wait. A game that has ended for another level is taken up until that comes. */
TrafficStep traffic_step(Traffic *traffic);

void traffic_end(Traffic *traffic);
