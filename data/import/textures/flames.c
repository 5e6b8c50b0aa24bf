#include "data/import/textures/flames.h"

#include <string.h>

#include "data/import/base/noise.h"
#include "data/import/scene/brush.h"
#include "data/import/textures/textures.h"

enum { FRAMES = 8, WIDTH = 16, HEIGHT = 40, FIRE_HEIGHT = 24 };

static const Rgb HEATS[] = {
    {163, 39, 11}, {195, 75, 27}, {219, 127, 59}, {239, 191, 119}, {255, 243, 147}};
static const Rgb WOOD[] = {{47, 35, 19}, {31, 23, 11}};

/* One texel of a flame on a stick: a drop shape, eroded by noise that scrolls up by one repeat over
 * the animation. */
static SceneTexel texel_at(int x, int y, int frame)
{
    double u = (x + 0.5) / WIDTH * 2 - 1;
    if (y >= FIRE_HEIGHT)
        return (SceneTexel){WOOD[x % 2], fabs(u) < (y < FIRE_HEIGHT + 4 ? 0.3 : 0.15)
                                             ? TEXEL_GLOWING
                                             : TEXEL_CLEAR};
    double up = 1 - (y + 0.5) / FIRE_HEIGHT;
    double noise = noise_smooth((x + 0.5) / WIDTH,
                                fmod((double)y / FIRE_HEIGHT + (double)frame / FRAMES, 1), 4, 3, 7);
    double heat = 1 - fabs(u) / (1.75 * sqrt(up) * (1 - up) + 0.08) - up * (1.3 * noise - 0.1);
    return heat <= 0 ? (SceneTexel){.kind = TEXEL_CLEAR}
                     : (SceneTexel){HEATS[(int)fmin(heat * 5.5, 4)], TEXEL_GLOWING};
}

/* The index of the flame's first frame. The frames are made on first use. */
static int flame_texture(Scene *scene)
{
    static const char NAME[] = "a flame"; /* a level's own names have no spaces */
    for (int last = COUNT(scene->textures) - 1; last >= 0; last--)
        if (strcmp(scene->textures[last].name, NAME) == 0)
            return last - (FRAMES - 1);
    int first = COUNT(scene->textures);
    for (int frame = 0; frame < FRAMES; frame++) {
        SceneTexture texture = texture_create(NAME, WIDTH, HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            texture.texels[i] = texel_at(i % WIDTH, i / WIDTH, frame);
        texture.motion = MOTION_FRAMES;
        texture.next = first + (frame + 1) % FRAMES;
        texture.frame_seconds = 0.08;
        arrput(scene->textures, texture);
    }
    return first;
}

void flames_add(Scene *scene, FlameKind kind, Point origin)
{
    const double scale = kind == FLAME_LARGE ? 2 : 1;
    const double top = origin.z + (kind == FLAME_TORCH ? 20 : 12 * scale);
    for (int axis = 0; axis < 2; axis++) {
        Bounds bounds = {origin, origin};
        bounds.low.axis[axis] -= WIDTH * scale / 2;
        bounds.high.axis[axis] += WIDTH * scale / 2;
        bounds.high.axis[!axis] += 0.125;
        bounds.low.z = top - (kind == FLAME_TORCH ? HEIGHT : FIRE_HEIGHT) * scale;
        bounds.high.z = top;
        if (!scene_bounds_fit(&bounds))
            return;
        SceneBrush brush = brush_of_bounds(&bounds);
        brush.role = ROLE_DECOR;
        brush.mover = NO_MOVER;
        brush.shading = (SceneShading){.casts_no_shadow = true};
        FOR_EACH (side, brush.sides) {
            side->kind =
                side->plane.gradient.axis[!axis] != 0 ? SIDE_KIND_UNSHADED : SIDE_KIND_HIDDEN;
            side->texture = flame_texture(scene);
            side->mapping[0] = (Linear){.offset = -bounds.low.axis[axis] / scale};
            side->mapping[0].gradient.axis[axis] = 1 / scale;
            side->mapping[1] = (Linear){{{0, 0, -1 / scale}}, top / scale};
        }
        arrput(scene->brushes, brush);
    }
}
