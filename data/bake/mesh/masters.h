/* Packs a scene's masters into a draft, and reads them back for the later stages. */
#pragma once

#include "data/bake/common/draft.h"

enum { PLACES = 1 << 16 }; /* along a side of a master's cube */

/* From a master's places to its own coordinates. */
Affine master_cube(const SceneMaster *master);

/* From the places of an instance's master to the world, before anything has moved. */
Affine master_to_world(const Scene *scene, const SceneInstance *instance);

typedef struct MasterPlan {
    double longest_edge; /* in its own coordinates; longer ones are divided */
    bool has_vertex_light, may_take_probes;
} MasterPlan;

void masters_add(Draft *draft, const Scene *scene, const SceneMaster *given, MasterPlan plan,
                 Report *report);

Point part_place(const Draft *draft, const MeshPart *part, int vertex);
Point part_normal(const Draft *draft, const MeshPart *part, int vertex);

/* The coarsest LOD that strays by no more than `places`. */
const Lod *part_lod_within(const MeshPart *part, double places);
