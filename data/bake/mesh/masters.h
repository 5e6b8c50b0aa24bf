/* Packs a scene's masters, the meshes that instances share, into a draft, and reads them back for
 * later stages. Positions are quantized to 16 bits in the master's bounding cube, and one step of
 * that is a "place". */
#pragma once

#include "data/bake/common/draft.h"

enum { PLACES = 1 << 16 }; /* along a side of a master's cube */

/* From a master's places to its own coordinates. */
Affine master_cube(const SceneMaster *master);

/* From the places of an instance's master to the world, before anything has moved. */
Affine master_to_world(const Scene *scene, const SceneInstance *instance);

typedef struct MasterPlan {
    double longest_edge; /* in the master's coordinates; longer edges are divided */
    bool has_vertex_light, may_take_probes;
} MasterPlan;

void masters_add(Draft *draft, const Scene *scene, const SceneMaster *given, MasterPlan plan,
                 Report *report);

/* A packed vertex's position in places, and its normal, whose length is about 127. */
Point part_place(const Draft *draft, const MeshPart *part, int vertex);
Point part_normal(const Draft *draft, const MeshPart *part, int vertex);

/* The coarsest LOD whose error is no more than `places`. */
const Lod *part_lod_within(const MeshPart *part, double places);
