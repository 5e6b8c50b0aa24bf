#include "data/bake/mesh/masters.h"

#include <string.h>

#include "data/bake/mesh/lods.h"

#define EDGE_ERROR (1.0 / 48)
/* For vertex light, as shadows need finer triangles than shapes do. */
#define LIT_EDGE_ERROR (1.0 / 24)

Affine master_cube(const SceneMaster *master)
{
    Point size = bounds_size(&master->bounds);
    return affine_then(affine_uniform_scale(fmax(size.x, fmax(size.y, size.z)) / (PLACES - 1)),
                       affine_translation(master->bounds.low));
}

Affine master_to_world(const Scene *scene, const SceneInstance *instance)
{
    return affine_then(master_cube(&scene->masters[instance->master]), instance->transform);
}

static void find_texels(const Scene *scene, const Mesh *mesh, float texels[2])
{
    bool is_textured = mesh->texture != NO_TEXTURE;
    texels[0] = is_textured ? (float)scene->textures[mesh->texture].width : 0;
    texels[1] = is_textured ? (float)scene->textures[mesh->texture].height : 0;
}

static int8_t signed_byte(double value)
{
    return (int8_t)lrint(value * INT8_MAX);
}

static void write_vertices(Draft *draft, MeshPart *part, const Mesh *mesh, const float texels[2])
{
    size_t row_size = vertex_row_size(COUNT(mesh->vertices));
    size_t size = VERTEX_ROWS * row_size;
    uint32_t *words = arraddnptr(draft->vertex_words, size);
    memset(words, 0, size * sizeof *words);
    FOR_EACH (vertex, mesh->vertices) {
        uint32_t place[3], normal = 0, *word = words + (vertex - mesh->vertices);
        for (int i = 0; i < 3; i++) {
            place[i] = int_clamp((int32_t)lrintf(vertex->position[i]), 0, PLACES - 1);
            part->low[i] = (uint16_t)int_min(part->low[i], (int32_t)place[i]);
            part->high[i] = (uint16_t)int_max(part->high[i], (int32_t)place[i]);
            normal |= (uint32_t)(uint8_t)signed_byte(vertex->normal[i]) << 8 * i;
        }
        word[VERTEX_XY * row_size] = place[0] | place[1] << 16;
        word[VERTEX_Z * row_size] = place[2];
        word[VERTEX_NORMAL * row_size] = normal;
        word[VERTEX_COLOUR * row_size] =
            vertex->colour[0] << 16 | vertex->colour[1] << 8 | vertex->colour[2];
        for (int i = 0; i < 2; i++) {
            double uv = vertex->uv[i] - floorf(mesh->vertices->uv[i]);
            double texel = fmin(fmax(uv * texels[i], -MESH_TEXEL_LIMIT), MESH_TEXEL_LIMIT);
            word[(VERTEX_U + i) * row_size] = (uint32_t)lrint(texel * (1 << MESH_TEXEL_BITS));
        }
    }
}

static double density_of(const DraftPart *unpacked, const float texels[2])
{
    double area = 0, texel_area = 0;
    for (int i = 0; i < unpacked->lods[0].triangle_count; i++) {
        Point points[3];
        for (int corner = 0; corner < 3; corner++) {
            const float *uv = mesh_corner(&unpacked->mesh, i, corner)->uv;
            points[corner] = point_make(uv[0] * texels[0], uv[1] * texels[1], 0);
        }
        texel_area += point_length(polygon_area_normal(&(Polygon){points, 3}));
        area += point_length(mesh_area_normal(&unpacked->mesh, i));
    }
    return area > 0 ? fmin(sqrt(texel_area / area), DENSITY_LIMIT) : 0;
}

static void write_part(Draft *draft, const Scene *scene, const DraftPart *unpacked)
{
    const Mesh *mesh = &unpacked->mesh;
    float texels[2];
    find_texels(scene, mesh, texels);
    MeshPart part = {.low = {UINT16_MAX, UINT16_MAX, UINT16_MAX},
                     .texture = (uint16_t)mesh->texture,
                     .is_two_sided = mesh->is_two_sided,
                     .lod_count = (uint8_t)unpacked->lod_count,
                     .first_word = COUNT(draft->vertex_words),
                     .density = (Fixed16)lrint(density_of(unpacked, texels) * FIXED16_ONE)};
    write_vertices(draft, &part, mesh, texels);
    for (int i = 0; i < unpacked->lod_count; i++) {
        part.lods[i] = unpacked->lods[i];
        part.lods[i].first_triangle += COUNT(draft->triangles);
    }
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        Triangle triangle = {0};
        Point normal = point_unit(mesh_area_normal(mesh, i));
        for (int j = 0; j < 3; j++) {
            triangle.corner[j] = (uint16_t)mesh->corners[3 * i + j];
            triangle.normal[j] = signed_byte(normal.axis[j]);
        }
        arrput(draft->triangles, triangle);
    }
    arrput(draft->parts, part);
}

/* Cuts a mesh into parts with no edge longer than `longest`. If that is 0, it gives the distant
 * parts: the whole mesh, simplified. */
static DraftPart *cut_mesh(const Scene *scene, const Mesh *mesh, const Affine *to_places,
                           double longest)
{
    float texels[2];
    find_texels(scene, mesh, texels);
    Mesh placed = mesh_transformed(mesh, to_places);
    uint32_t error = longest > 0 ? 0 : lods_simplify_whole(&placed, EDGE_ERROR);
    Mesh fine = parts_divide(
        &placed, longest > 0 ? longest * affine_max_scale(to_places) : INFINITY, texels);
    DraftPart *parts = NULL;
    parts_cut(&fine, texels, &parts);
    FOR_EACH (part, parts)
        part->lods[0].error = error;
    mesh_free(&fine);
    mesh_free(&placed);
    return parts;
}

static DraftPart *cut_master(const Scene *scene, const SceneMaster *master, double longest)
{
    Affine cube = master_cube(master), to_places = affine_inverse(&cube);
    int count = COUNT(master->meshes);
    DraftPart **by_mesh = ZEROS_FOR(master->meshes, DraftPart *), *parts = NULL;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (int i = 0; i < count; i++)
        by_mesh[i] = cut_mesh(scene, &master->meshes[i], &to_places, longest);
    for (int i = 0; i < count; i++) {
        FOR_EACH (part, by_mesh[i])
            arrput(parts, *part);
        arrfree(by_mesh[i]);
    }
    free(by_mesh);
    return parts;
}

/* Consumes `parts`, and writes them with their LODs unless there are more than `limit`. Returns how
 * many it wrote. */
static uint32_t write_parts(Draft *draft, const Scene *scene, DraftPart *parts, int limit,
                            double edge_error)
{
    int count = COUNT(parts) <= limit ? COUNT(parts) : 0;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (int i = 0; i < count; i++) {
        float texels[2];
        find_texels(scene, &parts[i].mesh, texels);
        lods_add(&parts[i], texels, edge_error);
    }
    FOR_EACH (part, parts) {
        if (count)
            write_part(draft, scene, part);
        mesh_free(&part->mesh);
    }
    arrfree(parts);
    return count;
}

static void warn_of_lost_texture(const Scene *scene, const Mesh *mesh, Report *report)
{
    float texels[2];
    find_texels(scene, mesh, texels);
    for (int i = 0; mesh->texture != NO_TEXTURE && i < mesh_triangle_count(mesh); i++)
        if (parts_loses_texture(mesh, i, texels))
            report_warning(report, scene->path, 0,
                           "a triangle spans more than %d texels of the texture %s, so it is drawn "
                           "in one colour",
                           DIVIDED_SPAN, scene->textures[mesh->texture].name);
}

void masters_add(Draft *draft, const Scene *scene, const SceneMaster *given, MasterPlan plan,
                 Report *report)
{
    FOR_EACH (mesh, given->meshes)
        warn_of_lost_texture(scene, mesh, report);
    Master master = {.first_part = COUNT(draft->parts)};
    master.part_count = write_parts(draft, scene, cut_master(scene, given, plan.longest_edge),
                                    INT32_MAX, plan.has_vertex_light ? LIT_EDGE_ERROR : EDGE_ERROR);
    if (plan.may_take_probes && (int)master.part_count > COUNT(given->meshes))
        master.distant_count = write_parts(draft, scene, cut_master(scene, given, 0),
                                           (int)master.part_count - 1, EDGE_ERROR);
    arrput(draft->masters, master);
}

Point part_place(const Draft *draft, const MeshPart *part, int vertex)
{
    Vector place = part_vertex(draft->vertex_words, part, vertex);
    return point_make(place.x, place.y, place.z);
}

Point part_normal(const Draft *draft, const MeshPart *part, int vertex)
{
    uint32_t word = part_row(draft->vertex_words, part, VERTEX_NORMAL)[vertex];
    return point_make((int8_t)word, (int8_t)(word >> 8), (int8_t)(word >> 16));
}

const Lod *part_lod_within(const MeshPart *part, double places)
{
    int lod = part->lod_count - 1;
    while (lod > 0 && part->lods[lod].error > places)
        lod--;
    return &part->lods[lod];
}
