/* The stages of a bake, in order. Each returns false after reporting an error, and gives the same
 * bytes with any number of threads. */
#pragma once

#include "data/bake/common/draft.h"

/* Fills vertex_words, triangles, parts, masters and instances (but for their `lit_surfaces`). */
bool bake_meshes(Draft *draft, const Scene *scene, Report *report);

/* Fills movers (but for their `detail`), bends, solids, solid_planes, solid_bvh_nodes, collision
 * meshes and the summary's body, and ends with the two below. */
bool bake_solids(Draft *draft, const Scene *scene, Report *report);

/* Fills triggers and actions. */
void bake_triggers(Draft *draft, const Scene *scene, Report *report);

/* Fills pools. */
void bake_liquids(Draft *draft, const Scene *scene);

/* Fills the tables of cells.h, surfaces, surfaces (but for their KIN lists), each mover's `detail`,
 * and the summary's bounds, seal and dome. A surface's `texture` is the scene's index. */
bool bake_cells(Draft *draft, const Scene *scene, Report *report);

/* Fills path lamps and waypoints. */
void bake_path_lamps(Draft *draft, const Scene *scene, Report *report);

/* Fills clusters, cluster_members, probes and contents, and adds the surfaces that light instances.
 */
bool bake_clusters(Draft *draft, const Scene *scene, Report *report);

/* Fills lamps, kins, strengths and each surface's KIN list. */
bool bake_light(Draft *draft, const Scene *scene, Report *report);

/* Fills textures, texels and colours, keeping only the textures that surfaces use. */
bool bake_colours(Draft *draft, const Scene *scene, Report *report);
