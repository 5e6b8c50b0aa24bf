#include "data/bake/bake.h"

#include "data/bake/capacities.h"
#include "data/bake/common/stages.h"
#include "data/math/hash.h"

void bake_roughen(Scene *scene)
{
    FOR_EACH (lamp, scene->lamps) {
        /* A soft lamp may shine with its middle in a wall, so only a full bake can warn of it. */
        lamp->line = lamp->spread > 0 ? 0 : lamp->line;
        lamp->spread = 0;
        lamp->dirt = (Dirt){0};
    }
    scene->lighting.minimum_dirt = (Dirt){0};
    scene->lighting.bounces = 0;
    scene->lighting.is_coarse = true;
}

bool bake_level(Draft *draft, const Scene *scene, Report *report)
{
    draft->header->title = draft_add_name(draft, scene->title);
    draft->header->start = (Pose){
        .position = point_fixed(scene->start, 16),
        .yaw = (Fixed16)lrint(scene->start_yaw * FIXED16_ONE),
    };
    draft->header->is_tall = scene->is_tall;
    Vector fog = point_fixed(point_scale(scene->atmosphere.fog_colour, 255), 0);
    draft->header->fog = (Fixed16)lrint(scene->atmosphere.fog * FIXED16_ONE);
    draft->header->fog_colour = (Rgb){fog.x, fog.y, fog.z};
    draft->header->horizon = (Fixed16)lrint(scene->atmosphere.horizon * FIXED16_ONE);
    draft->header->rain = (uint8_t)scene->atmosphere.rain;
    bake_path_lamps(draft, scene, report);
    if (!bake_meshes(draft, scene, report) || !bake_solids(draft, scene, report))
        return false;
    draft->header->solids_hash = hash_bytes(0, draft->solids, COUNT(draft->solids) * sizeof(Solid));
    if (!bake_cells(draft, scene, report) || !bake_clusters(draft, scene, report) ||
        !bake_light(draft, scene, report) || !bake_colours(draft, scene, report))
        return false;
    bake_entities(draft, scene);
    return bake_check_capacities(draft, scene, report);
}
