#include "data/import/model/coarse_split.h"

/* In square units. */
enum {
    COARSE_AREA = 12,  /* a piece is coarse if its mean triangle is as large */
    CURVED_AREA = 100, /* the same for a piece that is mostly shaded smooth */
    LARGE_AREA = 2000, /* such a triangle is coarse in any piece */
};

/* Triangles that are joined through their corners. */
typedef struct Piece {
    uint32_t joined_to; /* itself, if it stands for them all */
    int triangles;
    double area, curved_area;
} Piece;

static Piece *piece_of(Piece *pieces, uint32_t place)
{
    while (pieces[place].joined_to != place)
        place = pieces[place].joined_to = pieces[pieces[place].joined_to].joined_to;
    return &pieces[place];
}

static void sort_mesh(const Mesh *mesh, double scale, Mesh *coarse, Mesh *dense)
{
    uint32_t *places = mesh_position_ids(mesh);
    Piece *pieces = ZEROS_FOR(mesh->vertices, Piece);
    for (int i = 0; i < COUNT(mesh->vertices); i++)
        pieces[i].joined_to = i;
    for (int i = 0; i < COUNT(mesh->corners); i++) {
        uint32_t first = piece_of(pieces, places[mesh->corners[i - i % 3]])->joined_to;
        piece_of(pieces, places[mesh->corners[i]])->joined_to = first;
    }
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        Piece *piece = piece_of(pieces, places[mesh->corners[3 * i]]);
        Point normal = mesh_area_normal(mesh, i);
        double area = point_length(normal) * scale * scale;
        piece->triangles++;
        piece->area += area;
        if (point_dot(point_unit(normal), mesh_point(mesh_corner(mesh, i, 0)->normal)) < 0.999)
            piece->curved_area += area;
    }
    for (int i = 0; i < mesh_triangle_count(mesh); i++) {
        const Piece *piece = piece_of(pieces, places[mesh->corners[3 * i]]);
        double least = 2 * piece->curved_area > piece->area ? CURVED_AREA : COARSE_AREA;
        bool is_coarse = piece->area >= least * piece->triangles ||
                         point_length(mesh_area_normal(mesh, i)) * scale * scale >= LARGE_AREA;
        for (int corner = 0; corner < 3; corner++)
            mesh_add_corner(is_coarse ? coarse : dense, *mesh_corner(mesh, i, corner));
    }
    free(pieces);
    free(places);
}

void pieces_sort(const SceneMaster *master, double scale, SceneMaster *coarse, SceneMaster *dense)
{
    *coarse = *dense = (SceneMaster){0};
    FOR_EACH (mesh, master->meshes) {
        Mesh large = {.texture = mesh->texture, .is_two_sided = mesh->is_two_sided}, small = large;
        sort_mesh(mesh, scale, &large, &small);
        master_add(coarse, large);
        master_add(dense, small);
    }
}
