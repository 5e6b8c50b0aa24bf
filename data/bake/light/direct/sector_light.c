#include "data/bake/light/direct/sector_light.h"

void sector_light_add(const Draft *draft, const LightSources *sources, int surface, KinList *list)
{
    const SectorLight *sector_light = &draft->bake_surfaces[surface].sector_light;
    for (int i = 0; i < sector_light->lamp_count; i++) {
        const LightSource *source = &sources->all[sector_light->first_lamp + i];
        LampLightmap nodes;
        nodes.columns = node_count(surface_sample_columns(&draft->surfaces[surface]));
        nodes.rows = node_count(surface_sample_rows(&draft->surfaces[surface]));
        for (int node = 0; node < nodes.columns * nodes.rows; node++)
            nodes.values[node] = (float)source->scene_lamp->brightness * sector_light->share;
        lamp_lightmap_pack_nodes(&nodes, (KinKey){source->lamp, PATH_OPEN}, list);
    }
}
