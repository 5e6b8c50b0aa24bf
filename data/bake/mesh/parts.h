/* Cuts a mesh into parts, and finds the grades of each. */
#pragma once

#include "data/import/mesh.h"

/* A MeshPart before it is packed. Its arrays are stb_ds arrays. */
typedef struct RoughPart {
    Mesh mesh; /* its corners are those of every grade, one after another */
    Grade grades[GRADE_LIMIT];
    int grade_count;
} RoughPart;

/* Adds compact parts that fit the limits, each with one grade. */
void parts_cut(const Mesh *mesh, RoughPart **parts);

/* Adds coarser grades, and orders the vertices to suit. Positions are in places. `texels` is the
 * texture's size. Light and colour lie at the vertices, so even on flat ground an edge strays by
 * `edge_error` of its length. */
void parts_grade(RoughPart *part, const float texels[2], double edge_error);

/* A new mesh, with each edge halved until it is at most `longest` and spans few enough texels. */
Mesh parts_divide(const Mesh *mesh, double longest, const float texels[2]);

/* Brings a mesh as near as it can to the size of one part. Returns how many places it strays. */
uint32_t parts_simplify(Mesh *mesh);
