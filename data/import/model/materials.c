#include "data/import/model/materials.h"

#include <assimp/material.h>
#include <stdio.h>
#include <string.h>

#include "data/import/model/model_files.h"
#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"
#include "data/math/hash.h"

/* All of a model's textures together have about this many texels at most. */
enum { TEXEL_BUDGET = 16 << 20, LARGEST_SIDE = 1024 };

/* The images that a texture is made from. The names are padded with zeros, so two TextureSources
 * can be compared as bytes. */
typedef struct TextureSources {
    struct aiString colour, opacity;
    int is_opaque;
} TextureSources;

struct KnownTexture {
    TextureSources sources;
    int texture;
};

static const struct aiTexture *find_embedded(const struct aiScene *file, const char *name)
{
    for (unsigned i = 0; i < file->mNumTextures; i++)
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(file->mTextures[i]->mFilename.data, name) == 0)
            return file->mTextures[i];
    return NULL;
}

static const char *load_image(const ModelMaterials *materials, const char *name,
                              SceneTexture *image)
{
    const struct aiTexture *embedded = find_embedded(materials->file, name);
    char found[PATH_MAX];
    if (!embedded)
        return model_files_find(materials->search, name, found) ? image_load(image, found)
                                                                : "it is missing";
    if (embedded->mHeight == 0)
        return image_decode(image, (const uint8_t *)embedded->pcData, embedded->mWidth);
    if (!embedded->mWidth || embedded->mWidth > IMAGE_SIDE_LIMIT ||
        embedded->mHeight > IMAGE_SIDE_LIMIT)
        return "its size is out of range";
    *image = texture_create(name, (int)embedded->mWidth, (int)embedded->mHeight);
    for (int i = 0; i < image->width * image->height; i++) {
        struct aiTexel texel = embedded->pcData[i];
        image->texels[i].colour = (Rgb){texel.r, texel.g, texel.b};
    }
    return NULL;
}

static int nearest_power(int size)
{
    int side = TEXTURE_GRAIN;
    while (3 * side < 2 * size)
        side *= 2;
    return side;
}

static int largest_side(const struct aiScene *file)
{
    int count = 0, side = LARGEST_SIDE;
    for (unsigned i = 0; i < file->mNumMaterials; i++)
        count += aiGetMaterialTextureCount(file->mMaterials[i], aiTextureType_DIFFUSE) > 0;
    while (side > TEXTURE_GRAIN && (int64_t)side * side * count > TEXEL_BUDGET)
        side /= 2;
    return side;
}

/* Lists a texture for the warning about reduced ones. Assimp names embedded images *0, *1 and so
 * on. */
static void note_reduced(ModelMaterials *materials, const char *name)
{
    const struct aiTexture *embedded = find_embedded(materials->file, name);
    char numbered[32];
    snprintf(numbered, sizeof numbered, "number %.10s", name + 1);
    name_list_add(&materials->reduced, !embedded                    ? name
                                       : embedded->mFilename.length ? embedded->mFilename.data
                                                                    : numbered);
}

static void cut_out(const ModelMaterials *materials, SceneTexture *texture, const char *name)
{
    SceneTexture image;
    const char *error = load_image(materials, name, &image);
    if (error) {
        MATERIALS_WARN(materials, "the opacity map %s: %s; nothing is cut out", name, error);
        return;
    }
    SceneTexture mask = image_resample(&image, name, texture->width, texture->height);
    for (int i = 0; i < mask.width * mask.height; i++)
        if (mask.texels[i].colour.green < 128)
            texture->texels[i].kind = TEXEL_CLEAR;
    texture_free(&mask);
    texture_free(&image);
}

/* Each placeholder is tinted by its name, so that a building's materials can still be told
 * apart. */
static SceneTexture placeholder(const ModelMaterials *materials, const char *name,
                                const char *error)
{
    MATERIALS_WARN(materials, "the texture %s: %s; a check stands in", name, error);
    SceneTexture texture = texture_placeholder(name);
    uint32_t hash = hash_bytes(0, name, strlen(name));
    int lightness = 78 + (int)(hash % 32), warmth = (int)(hash >> 8 & 31) - 10;
    for (int i = 0; i < texture.width * texture.height; i++) {
        int grey = texture.texels[i].colour.green;
        texture.texels[i].colour = (Rgb){grey * (lightness + warmth) / 64, grey * lightness / 64,
                                         grey * (lightness - warmth) / 64};
    }
    return texture;
}

static SceneTexture make_texture(ModelMaterials *materials, const TextureSources *sources)
{
    const char *name = sources->colour.data;
    SceneTexture image;
    const char *error = load_image(materials, name, &image);
    if (error)
        return placeholder(materials, name, error);
    for (int i = 0; sources->is_opaque && i < image.width * image.height; i++)
        image.texels[i].kind = TEXEL_PLAIN;
    int width = nearest_power(image.width), height = nearest_power(image.height);
    if (!materials->largest_side)
        materials->largest_side = largest_side(materials->file);
    int most = materials->largest_side;
    SceneTexture texture =
        image_resample(&image, name, int_min(width, most), int_min(height, most));
    if (int_max(width, height) > most)
        note_reduced(materials, name);
    texture_free(&image);
    if (sources->opacity.length && strcmp(sources->opacity.data, name) != 0)
        cut_out(materials, &texture, sources->opacity.data);
    return texture;
}

static int texture_of(ModelMaterials *materials, const TextureSources *sources)
{
    FOR_EACH (known, materials->known)
        if (memcmp(&known->sources, sources, sizeof *sources) == 0)
            return known->texture;
    int texture = COUNT(materials->scene->textures);
    arrput(materials->scene->textures, make_texture(materials, sources));
    arrput(materials->known, ((struct KnownTexture){*sources, texture}));
    return texture;
}

static TextureSources sources_of(const struct aiMaterial *given)
{
    TextureSources sources = {0};
    struct aiString mode = {0};
    aiGetMaterialString(given, AI_MATKEY_TEXTURE_DIFFUSE(0), &sources.colour);
    aiGetMaterialString(given, AI_MATKEY_TEXTURE_OPACITY(0), &sources.opacity);
    aiGetMaterialString(given, "$mat.gltf.alphaMode", 0, 0, &mode);
    sources.is_opaque = strcmp(mode.data, "OPAQUE") == 0;
    return sources;
}

/* A model with texture coordinates and no materials often has its picture beside it: for
 * cow_low.obj, that is cow_low.png or cow_low_texture.png, or the same with cow alone. */
static void find_texture_beside(const ModelMaterials *materials, struct aiString *name)
{
    static const char *const ENDINGS[] = {".png", ".jpg", "_texture.png"};
    const char *model = basename(materials->path);
    const int stems[] = {(int)(strrchr(model, '.') - model), (int)strcspn(model, "_.")};
    for (int i = 0; i < 6 && !name->length; i++) {
        char guess[NAME_MAX + 1], found[PATH_MAX];
        snprintf(guess, sizeof guess, "%.*s%s", stems[i / 3], model, ENDINGS[i % 3]);
        if (search_folder(materials->search, materials->search->source_folders[0], guess, found))
            name->length = snprintf(name->data, sizeof name->data, "%s", guess);
    }
}

int materials_channel(const struct aiMaterial *material)
{
    int channel = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC_DIFFUSE(0), &channel, NULL);
    return int_clamp(channel, 0, AI_MAX_NUMBER_OF_TEXTURECOORDS - 1);
}

ModelMaterial materials_get(ModelMaterials *materials, const struct aiMesh *mesh)
{
    const struct aiMaterial *given = materials->file->mMaterials[mesh->mMaterialIndex];
    struct aiColor4D colour = {1, 1, 1, 1};
    int sides = 0;
    aiGetMaterialColor(given, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialIntegerArray(given, AI_MATKEY_TWOSIDED, &sides, NULL);
    ModelMaterial material = {point_make(colour.r, colour.g, colour.b), NO_TEXTURE,
                              materials_channel(given), sides != 0};
    TextureSources sources = sources_of(given);
    if (!sources.colour.length && mesh->mTextureCoords[0] && materials->file->mNumMaterials == 1)
        find_texture_beside(materials, &sources.colour);
    if (sources.colour.length && mesh->mTextureCoords[material.channel])
        material.texture = texture_of(materials, &sources);

    /* Only glTF multiplies the base colour by the texture and vertex colours. In other formats it
     * is a fallback for when those are absent. */
    if (!materials->is_gltf && (material.texture != NO_TEXTURE || mesh->mColors[0]))
        material.colour = point_make(1, 1, 1);
    /* Pure white is the default in most files, and would leave no headroom for bright light. */
    if (material.texture == NO_TEXTURE && !mesh->mColors[0] &&
        fminf(colour.r, fminf(colour.g, colour.b)) >= 1)
        material.colour = point_scale(material.colour, materials->is_gltf ? 0.4 : 0.66);
    return material;
}

void materials_warn_of_reduced(const ModelMaterials *materials)
{
    if (materials->reduced.count)
        MATERIALS_WARN(materials, "textures are reduced to %d texels a side%s: %s",
                       materials->largest_side,
                       materials->largest_side < LARGEST_SIDE ? ", since the model has many" : "",
                       materials->reduced.text);
}

void materials_close(ModelMaterials *materials)
{
    arrfree(materials->known);
}
