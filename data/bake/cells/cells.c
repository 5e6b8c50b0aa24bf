/* The stage that gives a level its shape. CSG turns brushes into faces, and those split space into
 * a BSP tree. Its open leaves are the cells, and the portals between them are the inlets. */
#include "data/bake/cells/cell_tables.h"
#include "data/bake/cells/leak.h"
#include "data/bake/cells/sky_dome.h"
#include "data/bake/cells/surface_layout.h"
#include "data/bake/common/stages.h"

/* Whether a face belongs to a mover that travels. The faces of one that stands still go in with the
 * world's, where they cost less to draw. */
static bool moves(const Face *face, const Scene *scene)
{
    int mover = scene->brushes[face->brush].mover;
    return mover != NO_MOVER &&
           (point_length(scene->movers[mover].travel) > 0 || scene->movers[mover].path_points);
}

static Face *copy_structure(const Face *faces, const Scene *scene)
{
    Face *structure = NULL;
    FOR_EACH (face, faces)
        if (scene->brushes[face->brush].role == ROLE_STRUCTURE)
            faces_add_copy(&structure, face);
    return structure;
}

static Face *with_dividers(Face *faces, const Scene *scene)
{
    FOR_EACH (side, scene->dividers)
        faces_add_copy(&faces, &(Face){side->polygon, side->plane, side, .brush = -1});
    return faces;
}

/* The outside fill. Consumes `faces`, and gives those that can be seen from inside. A quick first
 * BSP tree finds the faces that look only into the void, so that they do not split the real one. */
static Face *drop_outside(Face *faces, const Scene *scene)
{
    PortalGraph rough = portal_graph_build(copy_structure(faces, scene), scene, BSP_FOR_FLOOD);
    Face *inside = NULL;
    FOR_EACH (face, faces) {
        if (moves(face, scene) || !rough.sealed || portal_graph_shows(&rough, face))
            arrput(inside, *face);
        else
            polygon_free(&face->polygon);
    }
    arrfree(faces);
    portal_graph_free(&rough);
    return inside;
}

/* Consumes `faces`, and gives those that are not buried under detail. Structure that is marked not
 * to be drawn would leave a hole in its cell, so it shows the sky. */
static Face *drop_unseen(Face *faces)
{
    static const SceneSide sky = {.kind = SIDE_KIND_SKY};
    Face *seen = NULL;
    FOR_EACH (face, faces) {
        if (face->side->kind == SIDE_KIND_HIDDEN) {
            face->side = &sky;
            face->lost_coplanar = true;
        }
        if (face->buried)
            polygon_free(&face->polygon);
        else
            arrput(seen, *face);
    }
    arrfree(faces);
    return seen;
}

/* Consumes `faces`, and lays surfaces over them. Gives the pieces by mover id: first the world's,
 * and then each mover's. */
static Face **lay_out_surfaces(Draft *draft, const Scene *scene, Face *faces, Report *report)
{
    Face **by_mover_id = NULL;
    for (int i = 0; i <= COUNT(scene->movers); i++)
        arrput(by_mover_id, NULL);
    FOR_EACH (face, faces) {
        int mover = scene->brushes[face->brush].mover;
        int first = COUNT(draft->surfaces);
        if (surface_layout_stretches_texture(face))
            report_warning(report, scene->path, 0,
                           "the texture %s is scaled to more than %d texels a unit, so it is "
                           "enlarged to that",
                           scene->textures[face->side->texture].name, DENSITY_MOST);
        surface_layout_add(draft, scene, *face, &by_mover_id[moves(face, scene) ? mover + 1 : 0]);
        for (int i = first; i < COUNT(draft->surfaces); i++)
            draft->surfaces[i].mover_id = mover + 1;
    }
    arrfree(faces);
    return by_mover_id;
}

static Box scene_box(const Scene *scene)
{
    Bounds bounds = bounds_empty();
    bounds_include(&bounds, scene->start);
    FOR_EACH (brush, scene->brushes)
        bounds_join(&bounds, &brush->bounds);
    return bounds_fixed(&bounds);
}

bool bake_cells(Draft *draft, const Scene *scene, Report *report)
{
    report_progress(report, "cells", 0);
    Face *faces = drop_outside(faces_csg(scene), scene);
    report_progress(report, "cells", 0.4);
    PortalGraph graph = portal_graph_build(with_dividers(copy_structure(faces, scene), scene),
                                           scene, BSP_FOR_CELLS);
    if (graph.leaks && !scene->is_open_air)
        leak_report(&graph, scene, report);
    if (!portal_graph_is_open_at(&graph, scene->start))
        report_warning(report, scene->path, 0, "the start is inside a wall, at %.0f %.0f %.0f",
                       scene->start.x, scene->start.y, scene->start.z);
    draft->header->sealed = graph.sealed;
    draft->header->bounds = scene_box(scene);
    report_progress(report, "cells", 0.7);

    Face **by_mover_id =
        lay_out_surfaces(draft, scene, faces_merge(drop_unseen(faces), scene), report);
    FacetWriter writer = {.draft = draft};
    cell_tables_write(&writer, &graph, by_mover_id[0]);
    for (int i = 0; i < COUNT(scene->movers); i++) {
        facets_unshare_vertices(&writer);
        draft->movers[i].detail = facets_write_details(&writer, by_mover_id[i + 1]);
    }
    sky_dome_write(&writer, scene);
    facets_unshare_vertices(&writer);
    arrfree(by_mover_id);
    portal_graph_free(&graph);

    if (COUNT(draft->surfaces) >= SURFACE_LIMIT)
        return report_error(report,
                            "%s: needs more than %d surfaces, each of up to %d texels a side; look "
                            "for a tiny texture scale, or use fewer brushes",
                            scene->path, SURFACE_LIMIT, SURFACE_SIZE_LIMIT);
    if (writer.too_deep)
        return report_error(report, "%s: a brush shape needs more than %d cuts; simplify it",
                            scene->path, TREE_DEPTH_LIMIT);
    report_progress(report, "cells", 1);
    return true;
}
