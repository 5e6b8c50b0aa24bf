/* A scene's triangle meshes, the masters that group them, and the instances that place those. The
 * arrays are stb_ds arrays. */
#pragma once

#include "data/import/base/array.h"
#include "data/import/geometry/affine.h"
#include "data/import/scene/sector_light.h"
#include "data/level/level.h"

/* A vertex has no padding, so two can be compared as bytes. */
typedef struct MeshVertex {
    float position[3], normal[3];
    float uv[2];       /* texture coordinates: 1 is one repeat, and v runs down */
    uint8_t colour[4]; /* sRGB, which multiplies the texture; the fourth byte is 0 */
} MeshVertex;
_Static_assert(sizeof(MeshVertex) == 8 * sizeof(float) + 4, "a vertex has no padding");

/* Triangles of one material. */
typedef struct Mesh {
    MeshVertex *vertices;
    uint32_t *corners; /* vertex indices, three a triangle, anticlockwise seen from the front */
    int texture;       /* in the scene, with sizes that are powers of two; or NO_TEXTURE */
    bool is_two_sided;
} Mesh;

typedef struct SceneMaster {
    Mesh *meshes; /* at least one, and none is empty */
    Bounds bounds;
    bool is_grid; /* a terrain, whose triangles need no subdividing for light */
} SceneMaster;

/* A placed copy of a master. It bakes into an Instance, which describes the other fields. */
typedef struct SceneInstance {
    char *name; /* or NULL */
    int master;
    Affine transform; /* from the master to the world, before any spin; never singular */
    int parent;       /* an earlier instance, or NO_PARENT */
    int mover;        /* or NO_MOVER; a child has its parent's */
    double spin;
    ShadingMode shading_mode;
    int environment; /* the environment map's texture, for SHADING_MIRROR */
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

/* A triangle's normal, whose length is the triangle's area. */
Point mesh_area_normal(const Mesh *mesh, int triangle);

/* Adds a vertex that only the next corner uses. */
void mesh_add_corner(Mesh *mesh, MeshVertex vertex);

/* Merges equal vertices, and drops unused ones. */
void mesh_weld(Mesh *mesh);

/* Returns an id for each vertex, which is shared by the vertices at one position. The caller frees
 * the block. */
uint32_t *mesh_position_ids(const Mesh *mesh);

/* Replaces each zero normal with the mean of the faces that meet there at less than `crease`
 * degrees. Each face is weighted by its angle, so it does not matter how a polygon was
 * triangulated. */
void mesh_find_normals(Mesh *mesh, double crease);

/* A transformed copy of `mesh`. If `affine` mirrors, the winding is reversed so that fronts stay
 * fronts. */
Mesh mesh_transformed(const Mesh *mesh, const Affine *affine);

/* Whether the area normals sum to zero, as those of a closed and consistently wound surface do. */
bool mesh_is_closed(const Mesh *mesh);

void mesh_free(Mesh *mesh);

/* Adds `mesh` to a master, which begins zeroed. Consumes `mesh`, and drops it if it is empty. */
void master_add(SceneMaster *master, Mesh mesh);
int master_triangle_count(const SceneMaster *master);
double master_area(const SceneMaster *master);
void master_free(SceneMaster *master);
