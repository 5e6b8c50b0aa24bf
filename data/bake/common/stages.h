/* The stages of a bake, which bake_level() runs. A stage that returns false has reported an error.
 * Each gives the same bytes with any number of threads. */
#pragma once

#include "data/bake/common/draft.h"

/* Fills vertex_words, triangles, parts, masters and instances (but for their `lit_surfaces`). */
bool bake_meshes(Draft *draft, const Scene *scene, Report *report);

/* Fills movers (but for their `detail`), path_points, solids, solid_planes, solid_bvh_nodes, the
 * collision meshes and the header's body_shape. Ends by calling bake_triggers() and
 * bake_liquids(). */
bool bake_solids(Draft *draft, const Scene *scene, Report *report);

/* Fills triggers, actions, the tour's stops and the header's gravity. */
void bake_triggers(Draft *draft, const Scene *scene, Report *report);

/* Fills liquids. */
void bake_liquids(Draft *draft, const Scene *scene);

/* Fills the tables of data/level/cells.h, bake_surfaces, surfaces (but for their KIN lists), each
 * mover's `detail`, and the header's bounds, seal and dome. A surface's `texture` is still an index
 * in the scene. */
bool bake_cells(Draft *draft, const Scene *scene, Report *report);

/* Fills path lamps and waypoints. */
void bake_path_lamps(Draft *draft, const Scene *scene, Report *report);

/* Fills clusters, cluster_members, probes and cell_objects, and adds the surfaces that light
 * instances. */
bool bake_clusters(Draft *draft, const Scene *scene, Report *report);

/* Fills lamps, kins, strengths, gates and each surface's KIN list. */
bool bake_light(Draft *draft, const Scene *scene, Report *report);

/* Fills textures, texels and colours, keeping only the textures that surfaces use. */
bool bake_colours(Draft *draft, const Scene *scene, Report *report);

/* Fills entities and key_values. It runs last, so that its strings follow all others in `names`. */
void bake_entities(Draft *draft, const Scene *scene);
