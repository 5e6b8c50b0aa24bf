/* The places where surfaces are lit. Most have one. A surface of a mover that travels has one at
 * each stop, and its light there counts while the mover is near that stop. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

typedef struct Berth {
    int surface;
    Sheet sheet; /* moved by `offset` */
    Point offset;
    bool owns_polygon;
    Hold hold;
    unsigned stops; /* a bit for its own, and for those beside it at which walls hide the sheet */
} Berth;

/* Gives an stb_ds array in which berth N is one of surface N's, and the rest follow. */
Berth *berths_create(const Draft *draft, const Obstacles *obstacles);
void berths_free(Berth *berths);

/* The path under which light that reaches a berth is stored. */
Path berth_path(const Berth *berth, Path path);
