/* Finds which other nodes each node of a patch can see. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* A link is a pose << LINK_NODE_BITS, plus a node. */
enum { LINKS_PER_NODE = 48, LINK_NODE_BITS = 7 };
#define NO_LINK UINT32_MAX

static inline int link_node(uint32_t link)
{
    return (int)(link % (1 << LINK_NODE_BITS));
}

/* Fills the `links` and `link_paths` of each of `count` patches, and the `gain` of its nodes. */
void radiosity_links_find(const Draft *draft, const Occluders *occluders, RTCDevice device,
                          RadiosityPatch *patches, int count, Report *report);
