#include "data/import/model/gltf_warnings.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* A parsed glTF. Jansson treats NULL, or a value of another type, as an empty array or object, so
 * lookups need no checks. */
typedef struct Gltf {
    const json_t *root;
    const char *path;
    Report *report;
} Gltf;

#define WARN(gltf, ...) report_warning((gltf)->report, (gltf)->path, 0, __VA_ARGS__)

static json_t *extension_of(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

static bool is_harmless(const char *extension)
{
    static const char *const HARMLESS[] = {
        /* Extensions that are read, or have a warning of their own. */
        "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness", "KHR_texture_transform", "KHR_binary_glTF",
        /* Extensions about gloss, which is never drawn. */
        "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_ior",
        "KHR_materials_sheen", "KHR_materials_specular",
        /* Metadata. */
        "KHR_xmp", "KHR_xmp_json_ld"};
    for (size_t i = 0; i < sizeof HARMLESS / sizeof *HARMLESS; i++)
        if (strcmp(extension, HARMLESS[i]) == 0)
            return true;
    return false;
}

static NameList unsupported_extensions(const Gltf *gltf, const char *key)
{
    NameList names = {0};
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(gltf->root, key), i, entry)
        if (json_is_string(entry) && !is_harmless(json_string_value(entry)))
            name_list_add(&names, json_string_value(entry));
    return names;
}

/* Assimp converts integer colours, but reads the bytes of other integer attributes as floats. */
static void check_attributes(const Gltf *gltf, const json_t *primitive)
{
    enum { COMPONENT_FLOAT = 5126 };
    static const char *const NAMES[] = {"POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1"};
    const json_t *accessors = json_object_get(gltf->root, "accessors");
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const json_t *index = json_object_get(json_object_get(primitive, "attributes"), NAMES[i]);
        const json_t *accessor = json_array_get(accessors, json_integer_value(index));
        if (json_is_integer(index) &&
            json_integer_value(json_object_get(accessor, "componentType")) != COMPONENT_FLOAT)
            WARN(gltf, "a mesh's %s is misread, as it is stored in integers; export it as floats",
                 NAMES[i]);
    }
}

static void check_meshes(const Gltf *gltf)
{
    size_t i, j;
    const json_t *mesh, *primitive;
    json_array_foreach (json_object_get(gltf->root, "meshes"), i, mesh)
        json_array_foreach (json_object_get(mesh, "primitives"), j, primitive)
            check_attributes(gltf, primitive);
}

/* Assimp places a lamp by giving it the name of one node, so a lamp that several nodes share
 * appears once. */
static void check_lamps(const Gltf *gltf)
{
    size_t count =
        json_array_size(json_object_get(extension_of(gltf->root, "KHR_lights_punctual"), "lights"));
    bool *is_placed = calloc(count + 1, sizeof *is_placed);
    size_t i;
    const json_t *node;
    json_array_foreach (json_object_get(gltf->root, "nodes"), i, node) {
        const json_t *index = json_object_get(extension_of(node, "KHR_lights_punctual"), "light");
        size_t lamp = json_integer_value(index);
        if (!json_is_integer(index) || lamp >= count)
            continue;
        if (is_placed[lamp])
            WARN(gltf, "a copy of the lamp number %zu is left out; give each node its own", lamp);
        is_placed[lamp] = true;
    }
    free(is_placed);
}

/* Assimp gets an offset right, but scales and turns about the wrong point. */
static bool is_offset_alone(const json_t *transform)
{
    size_t i;
    const json_t *factor;
    json_array_foreach (json_object_get(transform, "scale"), i, factor)
        if (json_number_value(factor) != 1)
            return false;
    return json_number_value(json_object_get(transform, "rotation")) == 0;
}

static void check_texture_transforms(const Gltf *gltf)
{
    size_t i;
    const json_t *material;
    json_array_foreach (json_object_get(gltf->root, "materials"), i, material) {
        const json_t *texture =
            json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
        if (!is_offset_alone(extension_of(texture, "KHR_texture_transform")))
            WARN(gltf, "a texture that KHR_texture_transform scales or turns may be misplaced");
    }
}

/* The JSON of a .gltf, which is the whole file, or of a .glb, which is its first chunk. */
static FileBytes json_text(const FileBytes *source)
{
    enum { CHUNK_SIZE_AT = 12, CHUNK_AT = 20 };
    uint32_t size;
    bool is_binary = file_read(source, CHUNK_SIZE_AT, &size, sizeof size) &&
                     memcmp(source->bytes, "glTF", 4) == 0 && file_holds(source, CHUNK_AT, size);
    return is_binary ? (FileBytes){source->bytes + CHUNK_AT, size} : *source;
}

NameList gltf_warn_of_unsupported(const FileBytes *source, const char *path, Report *report)
{
    FileBytes text = json_text(source);
    json_error_t error;
    json_t *root = json_loadb((const char *)text.bytes, text.size, JSON_DISABLE_EOF_CHECK, &error);
    if (!root) {
        report_warning(report, path, error.line > 0 ? error.line : 0,
                       "its JSON is faulty (%s), so it may lose more than is named", error.text);
        return (NameList){0};
    }
    Gltf gltf = {root, path, report};
    NameList used = unsupported_extensions(&gltf, "extensionsUsed");
    NameList required = unsupported_extensions(&gltf, "extensionsRequired");
    if (required.count)
        WARN(&gltf, "it may look wrong, as " GLTF_NEEDS_EXTENSIONS "%s", required.text);
    if (used.count > required.count)
        WARN(&gltf, "these extensions are ignored: %s", used.text);
    size_t scene_count = json_array_size(json_object_get(root, "scenes"));
    if (scene_count > 1)
        WARN(&gltf, "only one of its %zu scenes is shown", scene_count);
    check_meshes(&gltf);
    check_lamps(&gltf);
    check_texture_transforms(&gltf);
    json_decref(root);
    return required;
}
