/* The links of the radiosity solver: which other nodes each node of a patch can see. Rays are
 * cosine-weighted, so each link stands for an equal form factor. */
#pragma once

#include "data/bake/light/bounce/radiosity_patch.h"

/* A link is (index of the far patch) << LINK_NODE_BITS | (index of its node). */
enum { LINKS_PER_NODE = 48, LINK_NODE_BITS = 7 };

_Static_assert(NODE_LIMIT <= 1 << LINK_NODE_BITS, "a link can name any node");
#define NO_LINK UINT32_MAX

static inline int link_node(uint32_t link)
{
    return (int)(link % (1 << LINK_NODE_BITS));
}

/* Fills the `links` and `link_paths` of each of `count` patches, and the `gain` of its nodes. */
void radiosity_links_find(const Draft *draft, const Occluders *occluders, RTCDevice device,
                          RadiosityPatch *patches, int count, Report *report);
