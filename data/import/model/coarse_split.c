#include "data/import/model/coarse_split.h"

/* Triangle areas, in square units. */
enum {
    COARSE_AREA = 12,  /* a component is coarse if its mean triangle is this large */
    CURVED_AREA = 100, /* replaces COARSE_AREA for a component that is mostly shaded smooth */
    LARGE_AREA = 2000, /* a triangle this large is coarse in any component */
};

/* A connected component of a mesh, as a node of a union-find forest over vertex positions. */
typedef struct MeshComponent {
    uint32_t parent; /* its own index at a root, which holds the totals */
    int triangles;
    double area, curved_area;
} MeshComponent;

static MeshComponent *component_of(MeshComponent *components, uint32_t place)
{
    while (components[place].parent != place)
        place = components[place].parent = components[components[place].parent].parent;
    return &components[place];
}

static void split_mesh(const Mesh *mesh, double scale, Mesh *coarse, Mesh *dense)
{
    uint32_t *positions = mesh_position_ids(mesh);
    MeshComponent *components = ZEROS_FOR(mesh->vertices, MeshComponent);
    for (int i = 0; i < COUNT(mesh->vertices); i++)
        components[i].parent = i;
    for (int i = 0; i < COUNT(mesh->corners); i++) {
        uint32_t first = component_of(components, positions[mesh->corners[i - i % 3]])->parent;
        component_of(components, positions[mesh->corners[i]])->parent = first;
    }
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        MeshComponent *component = component_of(components, positions[mesh->corners[3 * i]]);
        Point normal = mesh_area_normal(mesh, i);
        double area = point_length(normal) * scale * scale;
        component->triangles++;
        component->area += area;
        if (point_dot(point_unit(normal), mesh_point(mesh_corner(mesh, i, 0)->normal)) < 0.999)
            component->curved_area += area;
    }
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        const MeshComponent *component = component_of(components, positions[mesh->corners[3 * i]]);
        double least = 2 * component->curved_area > component->area ? CURVED_AREA : COARSE_AREA;
        bool is_coarse = component->area >= least * component->triangles ||
                         point_length(mesh_area_normal(mesh, i)) * scale * scale >= LARGE_AREA;
        for (int corner = 0; corner < 3; corner++)
            mesh_add_corner(is_coarse ? coarse : dense, *mesh_corner(mesh, i, corner));
    }
    free(components);
    free(positions);
}

void master_split_coarse(const SceneMaster *master, double scale, SceneMaster *coarse,
                         SceneMaster *dense)
{
    *coarse = *dense = (SceneMaster){0};
    FOR_EACH (mesh, master->meshes) {
        Mesh large = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided}, small = large;
        split_mesh(mesh, scale, &large, &small);
        master_add(coarse, large);
        master_add(dense, small);
    }
}
