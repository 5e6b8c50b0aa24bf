#include "data/import/textures/texture_budget.h"

#include "data/import/textures/image.h"
#include "data/import/textures/textures.h"

int texture_budget_side(const TextureBudget *budget)
{
    return TEXTURE_SIZE_LIMIT >> budget->halvings;
}

static void halve_to_fit(const TextureBudget *budget, int *width, int *height)
{
    int side = texture_budget_side(budget);
    while (*width * *height > side * side) {
        *width = texture_side_for(*width / 2);
        *height = texture_side_for(*height / 2);
    }
}

static void reduce_largest(TextureBudget *budget, Scene *scene)
{
    budget->halvings++;
    FOR_EACH (texture, scene->textures) {
        int width = texture->width, height = texture->height;
        halve_to_fit(budget, &width, &height);
        if (width == texture->width && height == texture->height)
            continue;
        SceneTexture reduced = image_resample(texture, "", width, height);
        budget->texel_count -= texture->width * texture->height - width * height;
        free(reduced.name);
        free(texture->texels);
        texture->texels = reduced.texels;
        texture->width = width;
        texture->height = height;
    }
}

void texture_budget_add(TextureBudget *budget, Scene *scene, const SceneTexture *image,
                        const char *name)
{
    int width = texture_side_for(image->width), height = texture_side_for(image->height);
    halve_to_fit(budget, &width, &height);
    arrput(scene->textures, image_resample(image, name, width, height));
    budget->texel_count += width * height;
    while (budget->texel_count > TEXEL_MILLION_LIMIT * 1000000L)
        reduce_largest(budget, scene);
}
