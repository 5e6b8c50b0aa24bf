/* A model's materials, whose textures go into the scene when they are first used. */
#pragma once

#include <assimp/scene.h>

#include "data/import/report/name_list.h"
#include "data/import/scene/scene.h"
#include "data/import/search/search.h"

typedef struct ModelMaterial {
    Point colour;     /* from 0 to 1, as the file encodes colours */
    int texture;      /* in the scene, or NO_TEXTURE */
    unsigned channel; /* which set of texture coordinates it uses */
    bool is_two_sided;
} ModelMaterial;

/* The caller sets the fields up to `is_gltf`, and zeroes the rest. */
typedef struct ModelMaterials {
    const struct aiScene *file;
    const char *path;
    const FileSearch *search;
    Scene *scene;
    bool is_gltf;
    struct KnownTexture *known;
    int largest_side; /* the size limit for textures; 0 until the first is made */
    NameList reduced; /* the textures that were larger than that limit */
} ModelMaterials;

#define MATERIALS_WARN(materials, ...) \
    report_warning((materials)->search->report, (materials)->path, 0, __VA_ARGS__)

/* Which set of texture coordinates a material's texture uses. */
int materials_channel(const struct aiMaterial *material);

/* The material of `mesh`. A mesh with no texture coordinates gets no texture. */
ModelMaterial materials_get(ModelMaterials *materials, const struct aiMesh *mesh);

void materials_warn_of_reduced(const ModelMaterials *materials);

void materials_close(ModelMaterials *materials);
