/* `kinlamp info`: prints what a level holds. */
#include "app/commands/commands.h"
#include "app/commands/results.h"

void info_run(const kl_level *level, const char *const *siblings, int sibling_count, bool json)
{
    Results results = {.json = json};
    const kl_level_info info = kl_level_describe(level);
    results_text(&results, "title", info.title);
    results_number(&results, "cells", info.cells);
    results_number(&results, "inlets", info.inlets);
    results_number(&results, "surfaces", info.surfaces);
    results_number(&results, "facets", info.facets);
    results_number(&results, "textures", info.textures);
    results_number(&results, "lamps", info.baked_lamps);
    results_number(&results, "movers", info.movers);
    results_number(&results, "masters", info.masters);
    results_number(&results, "instances", info.instances);
    results_number(&results, "triangles", info.triangles);
    results_number(&results, "probes", info.probes);
    results_flag(&results, "sealed", info.is_sealed);
    if (sibling_count) {
        results_begin_list(&results, "levels");
        for (int i = 0; i < sibling_count; i++)
            results_add_to_list(&results, siblings[i]);
        results_end_list(&results);
    }
    results_begin_list(&results, "warnings");
    for (const char *warning = NULL; (warning = kl_level_warning(level, warning));)
        results_add_to_list(&results, warning);
    results_end_list(&results);
    results_end(&results);
}
