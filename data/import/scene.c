#include "data/import/scene.h"

#include <stdlib.h>

void scene_free(Scene *scene)
{
    FOR_EACH (texture, scene->textures) {
        free(texture->name);
        free(texture->texels);
    }
    FOR_EACH (brush, scene->brushes)
        scene_brush_free(brush);
    FOR_EACH (mover, scene->movers)
        free(mover->name);
    FOR_EACH (lamp, scene->lamps)
        free(lamp->name);
    FOR_EACH (rover, scene->rovers) {
        free(rover->lamp.name);
        arrfree(rover->path);
    }
    arrfree(scene->rovers);
    arrfree(scene->textures);
    arrfree(scene->brushes);
    arrfree(scene->movers);
    arrfree(scene->lamps);
    arrfree(scene->landmarks);
    free(scene->path);
    free(scene->title);
    *scene = (Scene){0};
}

void scene_brush_free(SceneBrush *brush)
{
    FOR_EACH (side, brush->sides)
        polygon_free(&side->polygon);
    arrfree(brush->sides);
}

bool scene_brush_holds(const SceneBrush *brush, Point point)
{
    if (!bounds_near(&brush->bounds, &(Bounds){point, point}, 0))
        return false;
    FOR_EACH (side, brush->sides)
        if (linear_at(&side->plane, point) > POLYGON_EPSILON)
            return false;
    return true;
}

bool scene_can_hold(const Bounds *bounds)
{
    for (int i = 0; i < 3; i++)
        if (!(bounds->low.axis[i] >= -LEVEL_EXTENT && bounds->high.axis[i] <= LEVEL_EXTENT))
            return false;
    return true;
}
