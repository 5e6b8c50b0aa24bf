#include "data/bake/light/direct/sector_light.h"

void wash_light(const Draft *draft, const Sources *sources, int surface, KinList *list)
{
    const SectorLight *sector_light = &draft->sheets[surface].sector_light;
    for (int i = 0; i < sector_light->lamp_count; i++) {
        const Source *source = &sources->all[sector_light->first_lamp + i];
        Layer nodes;
        nodes.columns = node_count(surface_sample_columns(&draft->surfaces[surface]));
        nodes.rows = node_count(surface_sample_rows(&draft->surfaces[surface]));
        for (int node = 0; node < nodes.columns * nodes.rows; node++)
            nodes.values[node] = (float)source->given->brightness * sector_light->share;
        layer_pack_nodes(&nodes, (Beam){source->lamp, PATH_OPEN}, list);
    }
}
