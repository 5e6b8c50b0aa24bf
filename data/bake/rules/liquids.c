/* The stage that stores liquid volumes, which a body can swim in. */
#include "data/bake/common/stages.h"

enum { SAMPLES_A_SIDE = 8 };

/* A liquid's colour from inside: the mean of its first drawn texture, or a default blue if it has
 * none. */
static Rgb colour_of(const Scene *scene, const SceneBrush *brush)
{
    FOR_EACH (side, brush->sides) {
        if (side->kind == SIDE_KIND_HIDDEN || side->kind == SIDE_KIND_SKY)
            continue;
        const SceneTexture *texture = &scene->textures[side->texture];
        Point sum = {0};
        for (int y = 0; y < texture->height; y += texture->height / SAMPLES_A_SIDE)
            for (int x = 0; x < texture->width; x += texture->width / SAMPLES_A_SIDE) {
                Rgb texel = texture->texels[y * texture->width + x].colour;
                sum = point_add(sum, point_make(texel.red, texel.green, texel.blue));
            }
        Vector mean = point_fixed(point_scale(sum, 1.0 / (SAMPLES_A_SIDE * SAMPLES_A_SIDE)), 0);
        return (Rgb){mean.x, mean.y, mean.z};
    }
    return (Rgb){32, 56, 72};
}

void bake_liquids(Draft *draft, const Scene *scene)
{
    _Static_assert(TEXTURE_GRAIN % SAMPLES_A_SIDE == 0, "the samples are evenly spread");
    FOR_EACH (brush, scene->brushes)
        if (brush->role == ROLE_LIQUID)
            arrput(draft->liquids,
                   ((Liquid){draft_add_solid(draft, brush), colour_of(scene, brush), 0}));
}
