/* Loads a model file through Assimp: OBJ, glTF, PLY, STL, FBX or MDL. */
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
    Affine transform; /* from the node to the model, through all its parents */
} ModelNode;

/* A loaded model. Its arrays are stb_ds arrays, and it has at least one node. */
typedef struct Model {
    SceneMaster *masters;
    ModelNode *nodes;
    SceneLamp *lamps;
    int up;                  /* the up axis, as the file states it or as is usual for its format */
    bool states_up;          /* the file or its standard states the up axis, so it is not guessed */
    bool is_in_metres;       /* its format's standard says so */
    bool has_two_sided_flag; /* its format can mark a material as two-sided */
} Model;

bool model_has_extension(const char *path);

/* Loads a model, and adds its textures to `scene`. Missing normals are made with a crease angle of
 * `crease` degrees. `outer` is the level's file search. */
bool model_load(Model *model, const char *path, double crease, Scene *scene,
                const FileSearch *outer);
void model_free(Model *model);

/* The rotation that takes `axis` to +Z. */
Affine model_upright(int axis);

/* Copies the meshes of all the model's nodes into one master, transformed by `affine`. */
SceneMaster model_flatten(const Model *model, const Affine *affine);

/* Adds the model's lamps to `scene`, transformed by `affine`, and warns of those that do not
 * fit. */
void model_add_lamps(const Model *model, const Affine *affine, Scene *scene, Report *report);
