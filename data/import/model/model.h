/* A model file, as Assimp reads it: OBJ, glTF, PLY, STL, FBX or MDL. */
#pragma once

#include "data/import/scene/scene.h"
#include "data/import/search/search.h"

enum {
    MODEL_TRIANGLE_LIMIT = 12000000, /* counting each use of a mesh */
    DEFAULT_CREASE = 50,             /* degrees */
};

/* A node of the file that has meshes. Nodes with the same meshes share a master. */
typedef struct ModelNode {
    int master;
    Affine transform; /* through all its parents */
} ModelNode;

/* Its arrays are stb_ds arrays, and it has at least one node. */
typedef struct Model {
    SceneMaster *masters;
    ModelNode *nodes;
    SceneLamp *lamps;
    int up;                  /* the axis that is up, by the file's word or its format's custom */
    bool states_up;          /* it is the file's word */
    bool is_in_metres;       /* as its format demands */
    bool has_two_sided_flag; /* its format can say that a face has two */
} Model;

bool model_has_extension(const char *path);

/* Adds the model's textures to `scene`. Missing normals are made with `crease`. `outer` is the
 * level's search. */
bool model_load(Model *model, const char *path, double crease, Scene *scene,
                const FileSearch *outer);
void model_free(Model *model);

/* Turns `axis` to be up. */
Affine model_upright(int axis);

/* All its nodes as one master, moved by `affine`. */
SceneMaster model_flatten(const Model *model, const Affine *affine);

/* Adds its lamps to `scene`, moved by `affine`, and warns of those that do not fit there. */
void model_add_lamps(const Model *model, const Affine *affine, Scene *scene, Report *report);
