#include "data/bake/common/draft.h"

#include <string.h>

#include "data/import/scene/bevels.h"

Draft draft_create(void)
{
    Draft draft = {0};
    arrput(draft.header, (LevelHeader){0});
    memset(arraddnptr(draft.colours, 1), 0, sizeof *draft.colours);
    arrput(draft.names, '\0');
    return draft;
}

void draft_free(Draft *draft)
{
#define FREE_TABLE(tag, Item, name, length) arrfree(draft->name);
    LEVEL_TABLES(FREE_TABLE)
    FOR_EACH (bake_surface, draft->bake_surfaces) {
        polygon_free(&bake_surface->polygon);
        arrfree(bake_surface->sample_points);
    }
    arrfree(draft->bake_surfaces);
}

uint32_t draft_add_name(Draft *draft, const char *name)
{
    if (!name || !*name)
        return 0;
    uint32_t start = COUNT(draft->names);
    size_t size = strlen(name) + 1;
    memcpy(arraddnptr(draft->names, size), name, size);
    return start;
}

Solid draft_add_solid(Draft *draft, const SceneBrush *brush)
{
    Linear *planes = bevels_of_brush(brush);
    Solid solid = {bounds_fixed(&brush->bounds), COUNT(draft->solid_planes), COUNT(planes), 0};
    FOR_EACH (plane, planes)
        arrput(draft->solid_planes, linear_fixed_plane(plane));
    arrfree(planes);
    return solid;
}

Level draft_level(const Draft *draft)
{
#define VIEW_TABLE(tag, Item, name, length) .name = draft->name, .length = COUNT(draft->name),
    return (Level)
    {
        LEVEL_TABLES(VIEW_TABLE)
    };
}
