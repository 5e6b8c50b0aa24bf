/* Adds the SURFACE_SAMPLES that light instances, each with the spots where its light is measured.
 */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/common/median_split.h"

/* Whether an instance could have light at its vertices. */
bool vertex_light_suits(const Scene *scene, const SceneInstance *instance);

/* For the vertices of as many of those as a budget allows. Sets their `lit_surfaces`. */
void vertex_light_add(Draft *draft, const Scene *scene);

/* An entry of an stb_ds map, through which cells share probes. */
typedef struct ProbeSite {
    Vector key;
    LightProbe value;
} ProbeSite;

/* Adds at least one probe for a cell, whose `instances` are an stb_ds array. */
void light_probes_add(Draft *draft, const Scene *scene, const BvhItem *instances,
                      ProbeSite **sites);
