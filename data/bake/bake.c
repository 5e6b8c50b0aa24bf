#include "data/bake/bake.h"

#include "data/bake/stages.h"

bool bake_level(Draft *draft, const Scene *scene, Report *report)
{
    draft->summary->title = draft_add_name(draft, scene->title);
    draft->summary->start = (Pose){
        .position = point_fixed(scene->start, 16),
        .yaw = (Fixed16)lrint(scene->start_yaw * FIXED16_ONE),
    };
    return bake_solids(draft, scene, report) && bake_cells(draft, scene, report) &&
           bake_light(draft, scene, report) && bake_colours(draft, scene, report);
}
