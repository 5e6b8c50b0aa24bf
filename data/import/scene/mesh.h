/* Triangle meshes, and the copies of them that stand in a scene. Arrays are stb_ds arrays. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/geometry/affine.h"
#include "data/import/scene/sector_light.h"
#include "data/level/level.h"

/* It has no padding, so two can be compared as bytes. */
typedef struct MeshVertex {
    float position[3], normal[3];
    float uv[2];       /* of the texture, across and down */
    uint8_t colour[4]; /* sRGB, which multiplies the texture; then 0 */
} MeshVertex;

/* Triangles of one material. */
typedef struct Mesh {
    MeshVertex *vertices;
    uint32_t *corners; /* three a triangle, anticlockwise seen from the front */
    int texture;       /* in the scene, with sizes that are powers of two; or NO_TEXTURE */
    bool is_two_sided;
} Mesh;

typedef struct SceneMaster {
    Mesh *meshes; /* at least one, and none is empty */
    Bounds bounds;
    bool is_grid; /* a terrain, whose triangles are as fine as its light need be */
} SceneMaster;

/* See Instance. */
typedef struct SceneInstance {
    char *name; /* or NULL */
    int master;
    Affine transform; /* into the world, before anything has spun; it does not flatten */
    int parent;       /* an earlier instance, or NO_PARENT */
    int mover;        /* or NO_MOVER; a child has its parent's */
    double spin;
    ShadingMode shading_mode;
    int environment; /* a texture, for SHADING_MIRROR */
    SectorLight sector_light;
    bool faces_eye, is_solid, casts_no_shadow;
} SceneInstance;

static inline bool shading_takes_light(ShadingMode shading_mode)
{
    return shading_mode != SHADING_WIRE && shading_mode != SHADING_UNSHADED;
}

static inline Point mesh_point(const float axes[3])
{
    return point_make(axes[0], axes[1], axes[2]);
}

/* Adding zero turns -0 into 0. */
static inline void mesh_set_point(float axes[3], Point point)
{
    for (int i = 0; i < 3; i++)
        axes[i] = (float)point.axis[i] + 0.0F;
}

static inline int mesh_triangle_count(const Mesh *mesh)
{
    return COUNT(mesh->corners) / 3;
}

static inline const MeshVertex *mesh_corner(const Mesh *mesh, int triangle, int corner)
{
    return &mesh->vertices[mesh->corners[3 * triangle + corner]];
}

void mesh_triangle(const Mesh *mesh, int triangle, Point points[3]);

/* As long as the triangle's area. */
Point mesh_area_normal(const Mesh *mesh, int triangle);

/* Adds a vertex that only the next corner uses. */
void mesh_add_corner(Mesh *mesh, MeshVertex vertex);

/* Makes equal vertices one, and drops those that are not used. */
void mesh_weld(Mesh *mesh);

/* Numbers the vertices so that those in one place have one number. The caller frees the array. */
uint32_t *mesh_position_ids(const Mesh *mesh);

/* Replaces each zero normal with the sum of the faces that meet there at less than `crease`
 * degrees. Each face counts by its angle, so it does not matter how a polygon was cut up. */
void mesh_find_normals(Mesh *mesh, double crease);

/* A new mesh, which faces the same way even if `affine` mirrors. */
Mesh mesh_transformed(const Mesh *mesh, const Affine *affine);

/* Whether its faces balance, as those of a closed surface do if they are wound alike. */
bool mesh_is_closed(const Mesh *mesh);

void mesh_free(Mesh *mesh);

/* Consumes `mesh`, which may be empty. A master begins all zero. */
void master_add(SceneMaster *master, Mesh mesh);
int master_triangle_count(const SceneMaster *master);
double master_area(const SceneMaster *master);
void master_free(SceneMaster *master);
