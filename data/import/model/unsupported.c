#include "data/import/model/unsupported.h"

#include <assimp/material.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Assimp sets the type. */
static void forward_log_message(const char *message, char *context)
{
    /* Messages about nothing that is lost, or about something that has a warning of its own. */
    static const char *const NEEDLESS[] = {"Unable to locate material file",
                                           "Unable to locate fallback",
                                           "failed to locate material",
                                           "No object detected to attach",
                                           "Ignoring empty face",
                                           "newer format version",
                                           "no material assigned to mesh",
                                           "additional binormal layer",
                                           "additional tangent layer",
                                           "shading mode not recognized",
                                           NULL};
    const char *text = strstr(message, ": "); /* after "Warn,  T0" */
    if (!text || (strncmp(message, "Warn", 4) != 0 && strncmp(message, "Error", 5) != 0))
        return;
    for (const char *const *needless = NEEDLESS; *needless; needless++)
        if (strstr(text, *needless))
            return;
    const ModelMaterials *materials = (const ModelMaterials *)context;
    const char *folder = materials->search->source_folders[0];
    char *line = strndup(text + 2, strcspn(text + 2, "\n"));
    /* A stored warning must not name the folder. */
    for (char *at; *folder && (at = strstr(line, folder));)
        memmove(at, at + strlen(folder), strlen(at + strlen(folder)) + 1);
    MATERIALS_WARN(materials, "Assimp says: %s", line);
    free(line);
}

struct aiLogStream model_log_start(ModelMaterials *materials)
{
    struct aiLogStream log = {forward_log_message, (char *)materials};
    aiAttachLogStream(&log);
    return log;
}

void model_log_end(const struct aiLogStream *log)
{
    aiDetachLogStream(log);
}

typedef struct WarningLabel {
    char text[128];
} WarningLabel;

/* An item's name in quotes, or its index if it has no name. */
static WarningLabel label_of(const struct aiString *name, unsigned index)
{
    WarningLabel label;
    if (name->length)
        snprintf(label.text, sizeof label.text, "\"%.120s\"", name->data);
    else
        snprintf(label.text, sizeof label.text, "number %u", index);
    return label;
}

static WarningLabel material_label(const ModelMaterials *materials, unsigned index)
{
    struct aiString name = {0};
    aiGetMaterialString(materials->file->mMaterials[index], AI_MATKEY_NAME, &name);
    return label_of(&name, index);
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float default_value)
{
    aiGetMaterialFloatArray(material, key, type, index, &default_value, NULL);
    return default_value;
}

static bool has_texture(const struct aiMaterial *material, enum aiTextureType type)
{
    return aiGetMaterialTextureCount(material, type) > 0;
}

static void check_maps(const ModelMaterials *materials, const struct aiMaterial *material)
{
    static const struct {
        enum aiTextureType types[3]; /* Assimp files one picture under several */
        const char *name;
    } MAPS[] = {
        {{aiTextureType_NORMALS, aiTextureType_HEIGHT, aiTextureType_DISPLACEMENT},
         "normal or bump"},
        {{aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION}, "light or occlusion"},
        {{aiTextureType_SPECULAR, aiTextureType_METALNESS, aiTextureType_DIFFUSE_ROUGHNESS},
         "gloss or metal"},
    };
    for (size_t i = 0; i < sizeof MAPS / sizeof *MAPS; i++) {
        bool is_used = false;
        for (int j = 0; j < 3 && MAPS[i].types[j]; j++)
            is_used |= has_texture(material, MAPS[i].types[j]);
        if (is_used)
            MATERIALS_WARN(materials, "a material's %s map is ignored", MAPS[i].name);
    }
}

static void check_material(const ModelMaterials *materials, unsigned index)
{
    const struct aiMaterial *material = materials->file->mMaterials[index];
    WarningLabel name = material_label(materials, index);
    struct aiString mode = {0};
    struct aiColor4D glow = {0};
    aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &glow);
    bool is_blended = materials->is_gltf ? strcmp(mode.data, "BLEND") == 0
                                         : number_of(material, AI_MATKEY_OPACITY, 1) < 1;
    if (is_blended)
        MATERIALS_WARN(materials, "the material %s is not blended; each texel is opaque or a hole",
                       name.text);
    float cutoff = number_of(material, "$mat.gltf.alphaCutoff", 0, 0, 0.5F);
    if (strcmp(mode.data, "MASK") == 0 && cutoff != 0.5F)
        MATERIALS_WARN(materials, "the material %s is cut out at an alpha of 0.5, not %g",
                       name.text, cutoff);
    if (fmaxf(glow.r, fmaxf(glow.g, glow.b)) > 0)
        MATERIALS_WARN(materials, "the emissive material %s does not glow", name.text);
    check_maps(materials, material);
}

static bool leaves_texture(const struct aiMesh *mesh, int channel, int axis)
{
    const double slack = 0.01;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D at = mesh->mTextureCoords[channel][i];
        if (fabs((axis ? at.y : at.x) - 0.5) > 0.5 + slack)
            return true;
    }
    return false;
}

static void check_texturing(const ModelMaterials *materials, const struct aiMesh *mesh)
{
    const struct aiMaterial *material = materials->file->mMaterials[mesh->mMaterialIndex];
    WarningLabel name = material_label(materials, mesh->mMaterialIndex);
    int channel = materials_channel(material), modes[2] = {0};
    if (!has_texture(material, aiTextureType_DIFFUSE)) {
        if (has_texture(material, aiTextureType_OPACITY))
            MATERIALS_WARN(materials, "the material %s has no texture, so it is not cut out",
                           name.text);
        return;
    }
    if (!mesh->mTextureCoords[channel]) {
        MATERIALS_WARN(materials,
                       "a mesh of the material %s has no texture coordinates, so it is plain",
                       name.text);
        return;
    }
    aiGetMaterialIntegerArray(material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), &modes[0], NULL);
    aiGetMaterialIntegerArray(material, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), &modes[1], NULL);
    for (int axis = 0; axis < 2; axis++)
        if (modes[axis] != aiTextureMapMode_Wrap && leaves_texture(mesh, channel, axis)) {
            MATERIALS_WARN(materials, "the texture of the material %s repeats, and is not %s",
                           name.text,
                           modes[axis] == aiTextureMapMode_Mirror ? "mirrored" : "clamped");
            return;
        }
}

static void check_meshes(const ModelMaterials *materials)
{
    const struct aiScene *file = materials->file;
    bool *is_checked = calloc(file->mNumMaterials + 1, sizeof *is_checked);
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[i];
        if (mesh->mNumBones)
            MATERIALS_WARN(materials, "a mesh with a skin is drawn as if it had no bones");
        if (mesh->mNumAnimMeshes)
            MATERIALS_WARN(materials, "a mesh's morph targets are ignored");
        if (!mesh->mNumFaces && mesh->mNumVertices)
            MATERIALS_WARN(materials, "a point or a line is not drawn");
        check_texturing(materials, mesh);
        if (!is_checked[mesh->mMaterialIndex])
            check_material(materials, mesh->mMaterialIndex);
        is_checked[mesh->mMaterialIndex] = true;
    }
    free(is_checked);
}

/* Vertices are floats, whose steps grow with the distance from the origin. */
static void check_precision(const Model *model, const ModelMaterials *materials)
{
    enum { FEWEST_STEPS = 2000 }; /* the fewest float steps across the model */
    Bounds bounds = bounds_empty();
    FOR_EACH (node, model->nodes) {
        Bounds own = affine_bounds(&node->transform, &model->masters[node->master].bounds);
        bounds_join(&bounds, &own);
    }
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = fmax(distance, fmax(-bounds.low.axis[axis], bounds.high.axis[axis]));
    double step = ldexp(FLT_EPSILON, ilogb(distance));
    if (step * FEWEST_STEPS > point_length(bounds_size(&bounds)))
        MATERIALS_WARN(materials,
                       "it lies %.0f from its origin, so its vertices are rounded to steps of %g; "
                       "move it nearer",
                       distance, step);
}

/* Whether a PLY header declares any of an element. Exporters also write declarations with a count
 * of 0. */
static bool has_elements(const char *header, const char *declaration)
{
    const char *at = strstr(header, declaration);
    return at && strtol(at + strlen(declaration), NULL, 10) > 0;
}

static void check_ply_header(const ModelMaterials *materials, const FileBytes *source)
{
    const uint8_t *end = memmem(source->bytes, source->size, "end_header", strlen("end_header"));
    char *header = strndup((const char *)source->bytes, end ? end - source->bytes : 0);
    const char *faces = strstr(header, "element face");
    if (has_elements(header, "element tristrips"))
        MATERIALS_WARN(materials, "its tristrips are not read whole; export it with faces");
    if (faces && strstr(faces, " texcoord"))
        MATERIALS_WARN(materials, "its texcoord lists are read by vertex, which smears the texture "
                                  "where faces share one");
    if (has_elements(header, "element edge"))
        MATERIALS_WARN(materials, "a point or a line is not drawn");
    free(header);
}

static void check_quake_header(const ModelMaterials *materials, const FileBytes *source)
{
    enum { SKIN_COUNT_AT = 48, FRAME_COUNT_AT = 68 };
    int32_t skins, frames;
    if (file_read(source, SKIN_COUNT_AT, &skins, sizeof skins) && skins > 1)
        MATERIALS_WARN(materials, "only the first of its %d skins is used", skins);
    if (file_read(source, FRAME_COUNT_AT, &frames, sizeof frames) && frames > 1)
        MATERIALS_WARN(materials, "only the first of its %d frames is drawn", frames);
}

void model_warn_of_unsupported(const Model *model, const ModelMaterials *materials,
                               const FileBytes *source)
{
    const struct aiScene *file = materials->file;
    for (unsigned i = 0; i < file->mNumAnimations; i++)
        MATERIALS_WARN(materials, "the animation %s is not played",
                       label_of(&file->mAnimations[i]->mName, i).text);
    for (unsigned i = 0; i < file->mNumCameras; i++)
        MATERIALS_WARN(materials, "the camera %s is ignored",
                       label_of(&file->mCameras[i]->mName, i).text);
    for (unsigned i = 0; i < file->mNumLights && !materials->is_gltf; i++)
        MATERIALS_WARN(materials, "the lamp %s is ignored; only a glTF's lamps are read",
                       label_of(&file->mLights[i]->mName, i).text);
    materials_warn_of_reduced(materials);
    check_meshes(materials);
    check_precision(model, materials);
    if (file_has_extension(materials->path, ".ply"))
        check_ply_header(materials, source);
    if (source->size >= 4 && memcmp(source->bytes, "IDPO", 4) == 0)
        check_quake_header(materials, source);
}
