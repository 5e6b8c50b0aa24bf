#include "app/commands/commands.h"
#include "app/commands/results.h"

/* Those of each master once, at its finest. */
static uint32_t count_triangles(const Level *level)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->master_count; i++)
        for (uint32_t part = 0; part < level->masters[i].part_count; part++)
            count += level->parts[level->masters[i].first_part + part].lods[0].triangle_count;
    return count;
}

void info_run(const Level *level, const char *const *siblings, int sibling_count, bool json)
{
    Results results = {.json = json};
    results_text(&results, "title", level->names + level->header->title);
    results_number(&results, "cells", level->cell_count);
    results_number(&results, "inlets", level->inlet_count / 2); /* both its cells list each */
    results_number(&results, "surfaces", level->surface_count);
    results_number(&results, "facets", level->facet_count);
    results_number(&results, "textures", level->texture_count);
    results_number(&results, "lamps", level->lamp_count);
    results_number(&results, "movers", level->mover_count);
    results_number(&results, "masters", level->master_count);
    results_number(&results, "instances", level->instance_count);
    results_number(&results, "triangles", count_triangles(level));
    results_number(&results, "probes", level->probe_count);
    results_flag(&results, "sealed", level->header->sealed);
    if (sibling_count) {
        results_begin_list(&results, "levels");
        for (int i = 0; i < sibling_count; i++)
            results_add_to_list(&results, siblings[i]);
        results_end_list(&results);
    }
    results_begin_list(&results, "warnings");
    for (const char *warning = NULL; (warning = level_next_warning(level, warning));)
        results_add_to_list(&results, warning);
    results_end_list(&results);
    results_end(&results);
}
