/* Finds which other nodes each node of a mirror can see. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* A link is a berth << LINK_NODE_BITS, plus a node. */
enum { LINKS_A_NODE = 48, LINK_NODE_BITS = 7 };
#define NO_LINK UINT32_MAX

static inline int link_node(uint32_t link)
{
    return (int)(link % (1 << LINK_NODE_BITS));
}

/* Fills the `links` and `link_paths` of each of `count` mirrors, and the `shade` of its nodes. */
void links_find(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                int count, Report *report);
