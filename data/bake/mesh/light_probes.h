/* Light probes and vertex light: chooses the points at which instances are lit, and adds a
 * SURFACE_SAMPLES for each set of them. The lightmap stage lights those with the other surfaces. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/common/median_split.h"

/* Whether an instance could have light baked at its vertices. */
bool vertex_light_suits(const Scene *scene, const SceneInstance *instance);

/* Adds sample points at the vertices of as many suitable instances as a budget allows, and sets
 * their `lit_surfaces`. */
void vertex_light_add(Draft *draft, const Scene *scene);

/* An entry of an stb_ds map from position to light probe, through which cells share probes. */
typedef struct ProbeSite {
    Vector key;
    LightProbe value;
} ProbeSite;

/* Adds at least one light probe for a cell, whose `instances` are an stb_ds array. */
void light_probes_add(Draft *draft, const Scene *scene, const BvhItem *instances,
                      ProbeSite **sites);
