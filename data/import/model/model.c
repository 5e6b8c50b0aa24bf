#include "data/import/model/model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "data/import/files/file_bytes.h"
#include "data/import/model/gltf_warnings.h"
#include "data/import/model/lamps.h"
#include "data/import/model/materials.h"
#include "data/import/model/model_files.h"
#include "data/import/model/unsupported.h"

enum { NO_MASTER = -1, NODE_DEPTH_LIMIT = 1000, TEXTURE_COUNT_LIMIT = 4096 };
#define LARGEST_NUMBER 1e12 /* a triangle with a larger coordinate is left out */

typedef struct KnownNode {
    unsigned key; /* the index of the node's first mesh */
    const struct aiNode *node;
    int master;
} KnownNode;

typedef struct ModelReader {
    Model *model;
    ModelMaterials materials;
    ModelFiles files;
    double crease;
    KnownNode *known; /* an stb_ds map */
    int64_t triangles;
    const char *error;
    NameList lacked_extensions;
} ModelReader;

static bool is_gltf(const char *path)
{
    return file_has_extension(path, ".gltf") || file_has_extension(path, ".glb");
}

bool model_has_extension(const char *path)
{
    static const char *const OTHERS[] = {".obj", ".ply", ".stl", ".fbx", ".mdl"};
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++)
        if (file_has_extension(path, OTHERS[i]))
            return true;
    return is_gltf(path);
}

static Point point_from(struct aiVector3D vector)
{
    Point point = point_make(vector.x, vector.y, vector.z);
    return point_length(point) < LARGEST_NUMBER ? point : (Point){0};
}

static uint8_t channel_of(double value, bool is_linear)
{
    value = fmin(fmax(value, 0), 1);
    return (uint8_t)lrint(255 * (is_linear ? pow(value, 1 / 2.2) : value));
}

static MeshVertex vertex_of(const struct aiMesh *given, unsigned index,
                            const ModelMaterial *material, bool is_linear)
{
    MeshVertex vertex = {0};
    mesh_set_point(vertex.position, point_from(given->mVertices[index]));
    if (given->mNormals)
        mesh_set_point(vertex.normal, point_unit(point_from(given->mNormals[index])));
    if (material->texture != NO_TEXTURE) {
        Point uv = point_from(given->mTextureCoords[material->channel][index]);
        vertex.uv[0] = (float)uv.x;
        vertex.uv[1] = (float)(1 - uv.y);
    }
    struct aiColor4D own =
        given->mColors[0] ? given->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    const float channels[] = {own.r, own.g, own.b};
    for (int i = 0; i < 3; i++)
        vertex.colour[i] = channel_of(channels[i] * material->colour.axis[i], is_linear);
    return vertex;
}

/* A triangle with no area shows nothing, and so is left out with no warning. */
static bool is_valid_triangle(const ModelReader *reader, const struct aiMesh *given,
                              const struct aiFace *face)
{
    if (face->mNumIndices != 3) {
        MATERIALS_WARN(&reader->materials, "a point or a line is not drawn");
        return false;
    }
    Point points[3];
    for (int i = 0; i < 3; i++) {
        struct aiVector3D at = given->mVertices[face->mIndices[i]];
        points[i] = point_make(at.x, at.y, at.z);
        if (!(point_length(points[i]) < LARGEST_NUMBER)) {
            MATERIALS_WARN(&reader->materials,
                           "a triangle with a corner that is no usable number is left out");
            return false;
        }
    }
    return point_length(polygon_area_normal(&(Polygon){points, 3})) > 0;
}

static Mesh read_mesh(ModelReader *reader, const struct aiMesh *given)
{
    ModelMaterial material = materials_get(&reader->materials, given);
    Mesh mesh = {.texture = material.texture, .is_two_sided = material.is_two_sided};
    for (unsigned i = 0; i < given->mNumVertices; i++)
        arrput(mesh.vertices, vertex_of(given, i, &material, reader->materials.is_gltf));
    for (unsigned i = 0; i < given->mNumFaces; i++)
        if (is_valid_triangle(reader, given, &given->mFaces[i]))
            memcpy(arraddnptr(mesh.corners, 3), given->mFaces[i].mIndices, sizeof(uint32_t[3]));
    mesh_find_normals(&mesh, reader->crease);
    return mesh;
}

static int master_of(ModelReader *reader, const struct aiNode *node)
{
    const KnownNode *known = hmgetp_null(reader->known, node->mMeshes[0]);
    if (known && known->node->mNumMeshes == node->mNumMeshes &&
        memcmp(known->node->mMeshes, node->mMeshes, node->mNumMeshes * sizeof(unsigned)) == 0)
        return known->master;
    SceneMaster master = {0};
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        master_add(&master, read_mesh(reader, reader->materials.file->mMeshes[node->mMeshes[i]]));
    KnownNode entry = {node->mMeshes[0], node,
                       master.meshes ? COUNT(reader->model->masters) : NO_MASTER};
    hmputs(reader->known, entry);
    if (master.meshes)
        arrput(reader->model->masters, master);
    return entry.master;
}

static void read_node(ModelReader *reader, const struct aiNode *node, Affine above, int depth)
{
    _Static_assert(MODEL_TRIANGLE_LIMIT == 12000000 && NODE_DEPTH_LIMIT == 1000 &&
                       TEXTURE_COUNT_LIMIT == 4096,
                   "the messages state the limits");
    const struct aiScene *file = reader->materials.file;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] < file->mNumMeshes)
            reader->triangles += file->mMeshes[node->mMeshes[i]]->mNumFaces;
        else
            reader->error = "a node refers to a mesh that is not there";
    if (reader->triangles > MODEL_TRIANGLE_LIMIT)
        reader->error = "it is past the limit of 12 million triangles; simplify it";
    if (depth > NODE_DEPTH_LIMIT)
        reader->error = "its nodes are past the limit of 1000 deep";
    if (COUNT(reader->materials.scene->textures) > TEXTURE_COUNT_LIMIT)
        reader->error = "the level is past the limit of 4096 textures";
    if (reader->error)
        return;
    const struct aiMatrix4x4 *m = &node->mTransformation;
    Affine own = {{{{{m->a1, m->a2, m->a3}}, m->a4},
                   {{{m->b1, m->b2, m->b3}}, m->b4},
                   {{{m->c1, m->c2, m->c3}}, m->c4}}};
    Affine transform = affine_then(own, above);
    if (!(point_length(affine_point(&transform, point_make(1, 1, 1))) < LARGEST_NUMBER) ||
        !isnormal(affine_determinant(&transform))) {
        MATERIALS_WARN(&reader->materials,
                       "the node \"%s\" is left out, since its matrix is flat or not finite",
                       node->mName.data);
        return;
    }
    int master = node->mNumMeshes ? master_of(reader, node) : NO_MASTER;
    if (master != NO_MASTER)
        arrput(reader->model->nodes, ((ModelNode){master, transform}));
    if (reader->materials.is_gltf) /* lamps in other formats are mostly an editor's leftovers */
        model_lamps_read(reader->model, file, node->mName.data, &transform);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        read_node(reader, node->mChildren[i], transform, depth + 1);
}

/* Sets the up axis and the units by the file's format. Assimp turns an MDL so that Y is up, and
 * passes on an FBX's UpAxis. */
static void read_conventions(Model *model, const struct aiScene *file, const char *path)
{
    model->up = file_has_extension(path, ".stl") ? 2 : 1;
    model->is_in_metres = model->has_two_sided_flag = is_gltf(path);
    model->states_up = is_gltf(path) || file_has_extension(path, ".mdl");
    const struct aiMetadata *notes = file->mMetaData;
    for (unsigned i = 0; notes && i < notes->mNumProperties; i++)
        if (strcmp(notes->mKeys[i].data, "UpAxis") == 0 && notes->mValues[i].mType == AI_INT32) {
            model->up = int_clamp(*(const int32_t *)notes->mValues[i].mData, 0, 2);
            model->states_up = true;
        }
}

/* Takes the place of Assimp's own validation, which would also refuse a file for one empty mesh. */
static bool indices_are_valid(const struct aiScene *file)
{
    for (unsigned i = 0; i < file->mNumMeshes; i++) {
        const struct aiMesh *mesh = file->mMeshes[i];
        if (mesh->mMaterialIndex >= file->mNumMaterials || (mesh->mNumVertices && !mesh->mVertices))
            return false;
        for (unsigned j = 0; j < mesh->mNumFaces; j++)
            for (unsigned k = 0; k < mesh->mFaces[j].mNumIndices; k++)
                if (mesh->mFaces[j].mIndices[k] >= mesh->mNumVertices)
                    return false;
    }
    return true;
}

/* Returns NULL, or an error message. An STL has only face normals, so they are dropped and smooth
 * ones are made. */
static const char *read_file(ModelReader *reader, const char *path)
{
    struct aiFileIO io = model_files_io(&reader->files);
    const struct aiScene *file = reader->materials.file = aiImportFileEx(path, 0, &io);
    if (file && !indices_are_valid(file))
        return "a face refers to something that is not there";
    unsigned steps = aiProcess_Triangulate | aiProcess_TransformUVCoords |
                     (file_has_extension(path, ".stl") ? aiProcess_DropNormals : 0);
    file = reader->materials.file = file ? aiApplyPostProcessing(file, steps) : NULL;
    if (!file)
        return aiGetErrorString();
    read_conventions(reader->model, file, path);
    if (file->mRootNode)
        read_node(reader, file->mRootNode, affine_uniform_scale(1), 0);
    return reader->error          ? reader->error
           : reader->model->nodes ? NULL
                                  : "it has no faces; points and lines are not drawn";
}

/* Returns NULL, or an error message. */
static const char *read_and_warn(ModelReader *reader, const char *real_path)
{
    reader->files = model_files_create(reader->materials.path, reader->materials.search);
    FileBytes source = model_files_read(&reader->files, real_path);
    if (reader->materials.is_gltf)
        reader->lacked_extensions = gltf_warn_of_unsupported(&source, reader->materials.path,
                                                             reader->materials.search->report);
    struct aiLogStream log = model_log_start(&reader->materials);
    const char *error = read_file(reader, real_path);
    model_log_end(&log);
    if (!error)
        model_warn_of_unsupported(reader->model, &reader->materials, &source);
    model_files_close(&reader->files);
    return error;
}

static void pass_warnings(const Warnings *warnings, Report *report)
{
    for (int i = 0; i < shlen(warnings->kept); i++) {
        const Warning *warning = &warnings->kept[i];
        const char *text = strchr(warning->key, '\n') + 1;
        char *name = strndup(warning->key, text - 1 - warning->key);
        for (int j = 0; j < warning->count; j++)
            report_warning(report, name, warning->line, "%s", text);
        free(name);
    }
    if (report->warnings)
        report->warnings->excess += warnings->excess;
}

bool model_load(Model *model, const char *path, double crease, Scene *scene,
                const FileSearch *outer)
{
    Report *report = outer->report;
    *model = (Model){0};
    FileBytes bytes;
    const char *cause = file_open(&bytes, path);
    file_close(&bytes);
    char real[PATH_MAX];
    if (cause || !realpath(path, real))
        return report_error(report, "%s: %s", path, cause ? cause : "it cannot be found");

    /* The warnings are held back, so that a file which is refused gives only its error. */
    Warnings held = {0};
    Report holding = *report;
    holding.warnings = &held;
    FileSearch search = search_create_nested(outer, path);
    search.report = &holding;
    ModelReader reader = {
        model,
        {.path = path, .search = &search, .scene = scene, .is_gltf = is_gltf(path)},
        .crease = crease};
    const char *error = read_and_warn(&reader, real);
    if (error) {
        report_error(report, "%s: cannot read the model: %.*s%s%s", path, (int)strcspn(error, "\n"),
                     error, reader.lacked_extensions.count ? "; " GLTF_NEEDS_EXTENSIONS : "",
                     reader.lacked_extensions.text);
        model_free(model);
    } else {
        pass_warnings(&held, report);
    }
    warnings_free(&held);
    materials_close(&reader.materials);
    hmfree(reader.known);
    aiReleaseImport(reader.materials.file);
    search_free(&search);
    return !error;
}

void model_free(Model *model)
{
    FOR_EACH (master, model->masters)
        master_free(master);
    FOR_EACH (lamp, model->lamps)
        free(lamp->name);
    arrfree(model->masters);
    arrfree(model->nodes);
    arrfree(model->lamps);
}

Affine model_upright(int axis)
{
    return axis == 0 ? affine_rotation(1, -90) : affine_rotation(0, axis == 1 ? 90 : 0);
}

SceneMaster model_flatten(const Model *model, const Affine *affine)
{
    SceneMaster whole = {0};
    FOR_EACH (node, model->nodes) {
        Affine transform = affine_then(node->transform, *affine);
        FOR_EACH (mesh, model->masters[node->master].meshes)
            master_add(&whole, mesh_transformed(mesh, &transform));
    }
    return whole;
}
