/* Finds which other nodes each node of a mirror can see. */
#pragma once

#include "data/bake/light/mirror.h"

/* A link is a surface << LINK_NODE_BITS, plus a node. */
enum { LINKS_A_NODE = 48, LINK_NODE_BITS = 7 };
#define NO_LINK UINT32_MAX

/* Fills each mirror's `links`, and the `shade` of its nodes. */
void links_find(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                Report *report);
