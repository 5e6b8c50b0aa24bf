#include "data/import/textures/image.h"

#include <stb_image.h>
#include <webp/decode.h>

#include "data/import/files/file_bytes.h"
#include "data/import/textures/textures.h"

_Static_assert(sizeof(SceneTexel) == 4, "a decoder's RGBA pixels become texels where they lie");

static const char *const DAMAGED = "the image is damaged";

static const char *check_size(int width, int height)
{
    _Static_assert(IMAGE_SIDE_LIMIT == 8192, "the message states the limit");
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT)
        return "the image is larger than the limit of 8192 pixels a side";
    return width > 0 && height > 0 ? NULL : "not an image of a known kind";
}

const char *image_decode(SceneTexture *image, const uint8_t *bytes, size_t size)
{
    int width = 0, height = 0;
    bool is_webp = WebPGetInfo(bytes, size, &width, &height);
    bool is_known = is_webp || stbi_info_from_memory(bytes, (int)size, &width, &height, NULL);
    const char *error = check_size(is_known ? width : 0, height);
    if (error)
        return error;
    void *pixels = is_webp ? WebPDecodeRGBA(bytes, size, &width, &height)
                           : stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels)
        return DAMAGED;
    *image = (SceneTexture){.width = width, .height = height, .texels = pixels};
    for (int i = 0; i < width * height; i++)
        image->texels[i].kind = image->texels[i].kind < 128 ? TEXEL_CLEAR : TEXEL_PLAIN;
    return NULL;
}

const char *image_load(SceneTexture *image, const char *path)
{
    FileBytes file;
    const char *error = file_open(&file, path);
    error = error ? error : image_decode(image, file.bytes, file.size);
    file_close(&file);
    return error;
}

static SceneTexel mean_of(const SceneTexture *image, int left, int top, int right, int bottom)
{
    int64_t sums[3] = {0}, opaque = 0, glowing = 0;
    right = int_max(right, left + 1);
    bottom = int_max(bottom, top + 1);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            SceneTexel texel = image->texels[y * image->width + x];
            if (texel.kind == TEXEL_CLEAR)
                continue;
            sums[0] += texel.colour.red;
            sums[1] += texel.colour.green;
            sums[2] += texel.colour.blue;
            opaque++;
            glowing += texel.kind == TEXEL_GLOWING;
        }
    if (!opaque || 2 * opaque < (int64_t)(right - left) * (bottom - top))
        return (SceneTexel){.kind = TEXEL_CLEAR};
    return (SceneTexel){{sums[0] / opaque, sums[1] / opaque, sums[2] / opaque},
                        2 * glowing > opaque ? TEXEL_GLOWING : TEXEL_PLAIN};
}

SceneTexture image_resample(const SceneTexture *image, const char *name, int width, int height)
{
    SceneTexture texture = texture_create(name, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            texture.texels[y * width + x] =
                mean_of(image, x * image->width / width, y * image->height / height,
                        (x + 1) * image->width / width, (y + 1) * image->height / height);
    return texture;
}

static const char *decode_grey(GreyImage *image, const uint8_t *bytes, int size)
{
    *image = (GreyImage){0};
    bool is_known = stbi_info_from_memory(bytes, size, &image->width, &image->height, NULL);
    const char *error = check_size(is_known ? image->width : 0, image->height);
    if (error)
        return error;
    image->values = stbi_load_16_from_memory(bytes, size, &image->width, &image->height, NULL, 1);
    return image->values ? NULL : DAMAGED;
}

const char *image_load_grey(GreyImage *image, const char *path)
{
    FileBytes file;
    const char *error = file_open(&file, path);
    error = error ? error : decode_grey(image, file.bytes, (int)file.size);
    file_close(&file);
    return error;
}
